import { z } from 'zod';
import { textOf } from '../../../model/content.js';
import type { IModelInfo, IModelRequest } from '../../../model/model.js';
import { createModelError } from '../../../model/model-error.js';
import { partsOf } from '../../../model/tokens.js';
import { defineValue } from '../../../session/contract/values.js';
import { defineTool } from '../../../tool/define-tool.js';
import { type ITool, suspend } from '../../../tool/tool.js';
import type { IScriptedReply } from '../../model/replies.js';
import { createScriptedModel, type IScriptedModel } from '../../model/scripted-model.js';

/** Inputs that the suite's model and extension act on. The model echoes any other. */
export const SAY = {
  /** The model streams "Holding", and ends its reply when the case releases it. */
  hold: 'hold',
  /** The model streams "Hanging", never ends, and ignores its signal. */
  hang: 'hang',
  think: 'think',
  fail: 'fail',
  /** The model's first try streams some text, and then fails in a way that a retry helps. */
  stumble: 'stumble',
  /** A hook blocks the turn. */
  blocked: 'blocked',
  /** A hook emits an event of its own. */
  announce: 'announce',
  /** The model proposes the plan {@link PLAN_TEXT}. */
  plan: 'plan',
  /** The model replies with the JSON `{ "count": 3 }`. */
  count: 'count',
  /** The model calls a tool, and then says "Saw: " and the result. */
  call: (toolName: string, target = 'a'): string => `call ${toolName} ${target}`,
} as const;

/** What the model proposes in plan mode. */
export const PLAN_TEXT = 'Look, then change';

/** The second of the host's models. The first has no known window. */
export const OTHER_MODEL = { id: 'other', contextWindow: 100_000 };

/** What each whole reply reports. */
export const REPLY_USAGE = { inputTokens: 10, outputTokens: 3 };

/** A value that anyone who drives may set. */
export const COUNT = defineValue({
  name: 'suite-count',
  schema: z.int(),
  default: 0,
  scope: 'branch',
  access: 'drive',
});

/** A value that only an admin may set. */
export const BUDGET = defineValue({ name: 'suite-budget', schema: z.int(), default: 5, scope: 'ledger' });

function lastText({ messages }: IModelRequest): string {
  const parts = messages.slice(-1).flatMap(partsOf);
  return textOf({ content: parts.filter((part) => part.type === 'text') });
}

/** The model that reads {@link SAY}. */
export function createSuiteModel(released: Promise<void>, info?: Partial<IModelInfo>): IScriptedModel {
  let hasStumbled = false;

  function reply(request: IModelRequest): IScriptedReply {
    const text = lastText(request);
    if (request.messages.at(-1)?.role === 'tool') return { text: ['Saw: ', text] };

    const [verb, toolName = '', target = ''] = text.split(/\s/);
    if (verb === 'call') return { calls: [{ toolName, input: { target } }] };

    if (text === SAY.plan) return { calls: [{ toolName: 'propose_plan', input: { plan: PLAN_TEXT } }] };
    if (text.startsWith(SAY.count)) return { text: JSON.stringify({ count: 3 }) };
    if (text === SAY.hold) return { text: ['Hold', 'ing'], until: released };
    if (text === SAY.hang) return { text: 'Hanging', hang: true };
    if (text === SAY.think) return { thinking: ['Let me ', 'see'], text: 'Done' };
    if (text === SAY.fail) return { error: createModelError('The model is out of order.', { retryable: false }) };

    if (text === SAY.stumble && !hasStumbled) {
      hasStumbled = true;
      return { text: 'False start', error: createModelError('The model is busy.', { retryable: true }) };
    }

    return { text: ['Echo: ', text] };
  }

  return createScriptedModel((request) => ({ ...reply(request), usage: REPLY_USAGE }), info);
}

/** The suite's tools. `change` and `launch` note each run in `effects`. */
export function createSuiteTools(effects: string[]): ITool[] {
  const common = { description: 'A tool of the conformance suite', input: z.object({ target: z.string() }) };

  function record(effect: string): string {
    effects.push(effect);
    return effect;
  }

  return [
    defineTool({
      ...common,
      name: 'look',
      effect: 'inspect',
      run({ target }, { update }): string {
        update({ text: 'looking' });
        return `looked at ${target}`;
      },
    }),
    defineTool({ ...common, name: 'change', effect: 'modify', run: ({ target }) => record(`changed ${target}`) }),
    defineTool({
      ...common,
      name: 'launch',
      effect: 'execute',
      subjects: ({ target }) => [{ kind: 'command', value: target }],
      run: ({ target }) => record(`launched ${target}`),
    }),
    defineTool({
      ...common,
      name: 'reserve',
      effect: 'modify',
      approval: 'user',
      userSees: ['result'],
      run: ({ target }) => record(`reserved ${target}`),
    }),
    defineTool({
      ...common,
      name: 'settle',
      effect: 'inspect',
      run: ({ target }) => suspend({ type: 'signal', key: target, schema: z.int() }),
      resume: (_input, resumption) => `settled ${resumption.type === 'signal' && resumption.payload}`,
    }),
    defineTool({ ...common, name: 'explode', effect: 'inspect', run: () => Promise.reject(new Error('It blew up')) }),
    defineTool({
      ...common,
      name: 'question',
      effect: 'inspect',
      run: () => suspend({ type: 'ask', question: 'Which colour?', options: ['red', 'blue'] }),
      resume: (_input, resumption) => `answer ${resumption.type === 'ask' && resumption.answer}`,
    }),
    defineTool({
      ...common,
      name: 'delegate',
      effect: 'inspect',
      run: ({ target }) => suspend({ type: 'turn', sessionId: target, input: 'errand' }),
      resume(_input, resumption): string {
        if (resumption.type === 'turn' && resumption.outcome.status === 'finished') return resumption.outcome.response;
        throw new Error('The errand was not done');
      },
    }),
  ];
}
