// A process that works on the session "main" until it has nothing left to do, or is killed.
// Arguments: the folder, the turns as JSON, and the number of the moment at which it sends itself SIGKILL.
// A moment is just before or after an append or a tool's effect. It prints what it has been promised.
import { appendFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { NodeSessionStore } from '../../dist/index.js';
import { children } from './child-extension.fixture.mjs';

const [folder, turnsJson, fatalMoment] = process.argv.slice(2);
const say = (fact) => writeSync(1, `${JSON.stringify(fact)}\n`);

let moments = 0;
function moment() {
  if (++moments === Number(fatalMoment)) process.kill(process.pid, 'SIGKILL');
}

function withMoments(writer) {
  async function append(write) {
    moment();
    await writer.append(write);
    moment();
  }
  return { append, saveSnapshot: (snapshot) => writer.saveSnapshot(snapshot), close: () => writer.close() };
}

class MortalStore extends NodeSessionStore {
  async create(...args) {
    return withMoments(await super.create(...args));
  }

  async open(sessionId) {
    const outcome = await super.open(sessionId);
    return outcome.status === 'valid' ? { ...outcome, writer: withMoments(outcome.writer) } : outcome;
  }
}

function effectful(name, effect) {
  function run(_input, { callId }) {
    appendFileSync(join(folder, 'effects.txt'), `${name} ${callId}\n`);
    moment();
    return `${name} done`;
  }
  return defineTool({ name, description: name, input: z.object({}), effect, run });
}

/** A turn's text names the tools to call. The reply after that repeats their results. */
const model = createScriptedModel(({ messages }) => {
  const last = messages.at(-1);
  if (last.role === 'tool') return last.results.map(textOf).join(', ');

  const names = last.content[0].text.split(' ');
  return { text: 'On it', calls: names.map((toolName) => ({ toolName, input: { task: 'look' } })) };
});

const tools = [effectful('look', 'inspect'), effectful('pay', 'execute')];
const app = createApp({ model, tools, extensions: [children], store: new MortalStore(join(folder, 'store')) });

await app.recover();
const session = await app.session({ sessionId: 'main' });

session.onPrompt(async ({ promptId, callId }) => {
  say({ asked: callId, promptId });
  await session.resolvePermission(promptId, 'allow');
});

const handles = [];
for (const [turnId, input] of Object.entries(JSON.parse(turnsJson))) {
  handles.push(await session.submit(input, { turnId }));
  say({ accepted: turnId });
}

for (const { turnId, completed } of handles) {
  const outcome = await completed.then(
    ({ response }) => response,
    ({ code }) => code,
  );
  say({ ended: turnId, outcome });
}

await app.close();
say({ moments, rejections: model.rejections.length });
