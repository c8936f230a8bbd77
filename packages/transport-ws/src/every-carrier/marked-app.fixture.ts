import { backgroundWork, createApp } from '@holdfast/framework';
import { defineValue } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool, toolResult } from '@holdfast/interface/tool';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

/** Every place in which a text is planted that no `chat` caller may get. */
export const PLACES = `instructions description schema argument result details progress reasoning context value metadata
  cwd summary command shell subagent warning event toolError modelError hookError waitingArgument editedArgument`.split(
  /\s+/,
);

export const mark = (place) => `MARKED_${place}_`;
export const marksIn = (text) => PLACES.filter((place) => text.includes(mark(place)));

export const CALLERS = {
  'chat owner': { principal: 'ann', access: 'chat', metadata: { tenant: 'acme', plan: mark('metadata') } },
  'chat stranger': { principal: 'bo', access: 'chat', metadata: { tenant: 'acme' } },
  observer: { principal: 'olga', access: 'observe', scope: { tenant: 'acme' } },
  'staff in scope': { principal: 'sam', access: 'drive', scope: { tenant: 'acme' } },
  'staff out of scope': { principal: 'gus', access: 'drive', scope: { tenant: 'globex' } },
  admin: { principal: 'ada', access: 'admin', scope: { tenant: 'acme' } },
};

const note = defineValue({ name: 'note', schema: z.string(), default: '', scope: 'branch', access: 'drive' });

function tool(name, effect, run) {
  const input = z.object({ text: z.string().describe(mark('schema')) });
  return defineTool({ name, description: mark('description'), input, effect, run });
}

const TOOLS = [
  tool('look', 'inspect', async (_input, context) => {
    context.update({ text: mark('progress') });
    await context.setValue(note, mark('value'));
    await context.warn('odd', mark('warning'));
    await context.emit('looked', mark('event'));
    return toolResult({ text: mark('result'), details: mark('details') });
  }),
  tool('crash', 'inspect', () => Promise.reject(new Error(mark('toolError')))),
  tool('refund', 'execute', () => mark('result')),
];

const EXTENSION = {
  name: 'marks',
  values: [note],
  shell: { run: async () => ({ output: mark('shell'), exitCode: 0, timedOut: false }) },
  hooks: {
    beforeTurn({ input }) {
      if (input === 'trip') throw new Error(mark('hookError'));
      return { context: mark('context') };
    },
  },
};

const call = (toolName, place) => ({ toolName, input: { text: mark(place) } });
const delegation = { toolName: 'agent', input: { agent: 'worker', task: 'delegated' } };
const REPLIES = {
  work: { thinking: mark('reasoning'), calls: [call('look', 'argument'), call('crash', 'argument'), delegation] },
  delegated: mark('subagent'),
  refund: { calls: [call('refund', 'waitingArgument')] },
  fail: new Error(mark('modelError')),
};

function script({ messages, tools }) {
  if (tools.length === 0) return mark('summary');

  const last = messages.at(-1);
  const word =
    last.role === 'user' && Object.keys(REPLIES).find((key) => last.content.some(({ text }) => text === key));
  return word ? REPLIES[word] : 'Plain reply';
}

/** An app that has a mark in every place. */
export function startMarkedApp() {
  const app = createApp({
    model: createScriptedModel(script),
    instructions: mark('instructions'),
    cwd: `/${mark('cwd')}`,
    tools: TOOLS,
    extensions: [
      EXTENSION,
      backgroundWork({ agents: [{ name: 'worker', description: 'Works', instructions: 'Go.' }] }),
    ],
    onError() {},
  });
  onTestFinished(() => app.close());
  return app;
}
