// A process whose session "main" hands work to three subagents, or runs a process task.
// Arguments: the folder, and the name of one of the lives below. It prints what it has seen.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { backgroundWork, createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { NodeSessionStore } from '../../dist/index.js';

const [folder, life] = process.argv.slice(2);
const say = (fact) => writeSync(1, JSON.stringify(fact));
const die = () => process.kill(process.pid, 'SIGKILL');

function effectful(name, effect) {
  const run = () => appendFileSync(join(folder, 'effects.txt'), `${name}\n`) ?? `${name} done`;
  return defineTool({ name, description: name, input: z.object({}), effect, run });
}

const isFirstLife = life.startsWith('start');

/** The task "think" is in mid-reply for all of the first life. Any other task names a tool to call. */
const model = createScriptedModel(({ messages }) => {
  const last = messages.at(-1);
  if (last.role === 'tool') return last.results.map(textOf).join(', ');

  const { text } = last.content[0];
  if (text.startsWith('Background work')) return 'Noted';
  if (text === 'think') return isFirstLife ? { hang: true } : 'think done';
  if (!['foreground', 'background'].includes(text)) return { calls: [{ toolName: text }] };

  const start = (task) => ({ toolName: 'agent', input: { agent: 'worker', task, background: text === 'background' } });
  return { calls: ['look', 'think', 'pay'].map(start) };
});

const shell = {
  async run({ command, onOutput }) {
    const child = spawn('sh', ['-c', command], { cwd: folder, stdio: ['pipe', 'pipe', 'ignore'] });
    child.stdout.setEncoding('utf8').on('data', onOutput);
    return { output: '', exitCode: (await once(child, 'close'))[0], timedOut: false };
  },
};

const app = createApp({
  model,
  tools: [effectful('look', 'inspect'), effectful('pay', 'execute')],
  extensions: [
    backgroundWork({ agents: [{ name: 'worker', description: 'Works', instructions: '' }] }),
    { name: 'shell', shell },
  ],
  store: new NodeSessionStore(join(folder, 'store')),
});

await app.recover();
const session = await app.session({ sessionId: 'main' });

function until(holds) {
  return new Promise((resolve) => {
    const check = () => holds(session.getState()) && resolve();
    session.subscribe(check);
    check();
  });
}

async function startAgents(input) {
  await session.submit(input);
  await until(({ prompts, tasks }) => prompts.length > 0 && tasks.some((task) => task.status === 'completed'));
  say({ promptId: session.getOpenPrompts()[0].promptId });
  die();
}

const LIVES = {
  'start-foreground': () => startAgents('foreground'),
  'start-background': () => startAgents('background'),

  // The command ends when its input closes, so it does not outlive the test.
  async 'start-process'() {
    session.on('task_output', die);
    await session.startBackgroundTask({ kind: 'process', command: 'echo launch >> effects.txt; echo up; read line' });
  },

  async finish() {
    const promptIds = [];
    session.onPrompt(({ promptId }) => promptIds.push(promptId) && session.resolvePermission(promptId, 'allow'));

    const isDone = (task) => task.status !== 'running' && !task.isUnreported;
    await until(({ turn, queue, tasks }) => !turn && queue.length === 0 && tasks.every(isDone));

    say({ promptIds, tasks: session.listBackgroundTasks(), told: session.getMessages().filter(isNews).map(textOf) });
    await app.close();
  },
};

const isNews = ({ role }) => role !== 'assistant';

await LIVES[life]();
