// The app that wrote the stored sessions, and that goes on with them. Old sessions name its parts, so only add to it.
import { backgroundWork, createSkillRegistry } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { defineValue } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool, suspend, toolResult } from '@holdfast/interface/tool';
import { z } from 'zod';

export const HOUR_MS = 3_600_000;

const mood = defineValue({ name: 'mood', schema: z.string(), default: 'calm', scope: 'branch' });
const visits = defineValue({ name: 'visits', schema: z.int(), default: 0, scope: 'ledger' });

/** Calls a tool for `use TOOL` or `use TOOL JSON`, repeats a tool's result, and echoes anything else. */
export function obey({ messages }) {
  const last = messages.at(-1);
  if (last.role === 'tool') return `Done: ${last.results.map(textOf).join()}`;

  const [, toolName, input = '{}'] = /^use (\w+)(?: (.+))?$/m.exec(textOf(last)) ?? [];
  return toolName ? { calls: [{ toolName, input: JSON.parse(input) }] } : `Echo: ${textOf(last).slice(0, 40)}`;
}

function toolOf(name, effect, rest) {
  return defineTool({ name, description: name, input: z.object({}), effect, ...rest });
}

async function takeNotes(_input, context) {
  await context.saveBlob(Buffer.from('A copy that no message refers to'));
  await context.emit('noted', { pages: 1 });
  await context.announce({ type: 'memory_event', action: 'save', name: 'refunds' });
  await context.warn('low_ink', 'The ink is running low.');
  await context.addUsage({ inputTokens: 7, outputTokens: 3 });
  await context.setValue(visits, context.getValue(visits) + 1);

  return toolResult({
    text: 'Noted',
    details: { pages: 1 },
    files: [{ mediaType: 'text/plain', data: btoa('Notes') }],
  });
}

function toolsOf(runs) {
  return [
    toolOf('pay', 'execute', { run: (_input, { callId }) => runs.push(callId) && 'Paid' }),
    toolOf('note', 'inspect', { run: takeNotes }),
    toolOf('remind', 'inspect', { run: (_input, { wakeAt, now }) => wakeAt(now() + HOUR_MS).then(() => 'Set') }),
    toolOf('choose', 'inspect', {
      run: () => suspend({ type: 'ask', question: 'Which size?', options: ['small', 'large'] }, { order: 1009 }),
      resume: (_input, { answer, data }) => `Order ${data.order} is ${answer}`,
    }),
    toolOf('nap', 'inspect', {
      run: (_input, { now }) => suspend({ type: 'time', until: now() + HOUR_MS }),
      resume: () => 'Rested',
    }),
  ];
}

const payments = {
  name: 'payments',
  tools: [
    toolOf('settle', 'execute', {
      run: () => suspend({ type: 'signal', key: 'settled', schema: z.int() }),
      resume: (_input, { payload }) => `Settled ${payload}`,
    }),
  ],
  hooks: { onPrompt: () => undefined },
};

const shell = {
  async run({ command, onOutput }) {
    onOutput?.(`Ran ${command}\n`);
    return { output: `Ran ${command}\n`, exitCode: 0, timedOut: false };
  },
};

const hooks = {
  beforeTurn: ({ input }) => (input === 'forbidden' ? { block: 'That is not allowed.' } : undefined),
  afterTurn: () => undefined,
  onWake: (context) => context.submit('reminder', { turnId: 'reminded' }).then(() => undefined),
};

/** The options of the app. `runs` gets the id of each call of `pay` that runs. */
export function castOf({ script = obey, runs = [] } = {}) {
  const team = backgroundWork({ agents: [{ name: 'clerk', description: 'Pays', tools: ['pay'] }] });

  return {
    model: createScriptedModel(script),
    fallbackModel: createScriptedModel(script, { id: 'spare' }),
    extensions: [{ name: 'desk', tools: toolsOf(runs), values: [mood, visits], shell, hooks }],
    skillRegistry: createSkillRegistry([{ name: 'greet', description: 'Greets', instructions: 'Say hello.' }]),
    configure: ({ metadata }) => ({
      extensions: [metadata.hasTeam && team, metadata.tenant && payments].filter(Boolean),
    }),
  };
}
