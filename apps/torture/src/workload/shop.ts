import { setTimeout as sleep } from 'node:timers/promises';
import type { IModel, IModelRequest } from '@holdfast/interface/model';
import { createScriptedModel, type TFixedReply } from '@holdfast/interface/session/testing';
import { defineTool, type ITool, type TToolEffect } from '@holdfast/interface/tool';
import { z } from 'zod';
import type { Dice } from './dice.js';

/** `pay` asks for approval, and only `look` may run again after a crash. */
const EFFECTS = { look: 'inspect', stock: 'inspect', pay: 'execute' } satisfies Record<string, TToolEffect>;

/** Small enough that a session compacts itself every few turns. */
const CONTEXT_WINDOW = 6000;

/** One run of a tool. */
export interface IToolRun {
  toolName: string;
  turnId: string;
  callId: string;
}

/** The text of a turn that makes the model call some of the tools, each at most once. */
export function randomOrder(dice: Dice): string {
  return ['order', ...Object.keys(EFFECTS).filter(() => dice.chance(0.6))].join(' ');
}

function replyTo({ messages, tools }: IModelRequest): TFixedReply {
  if (tools.length === 0) return { text: 'The customer made some orders.', until: sleep(1) };

  const last = messages.at(-1);
  const request = last?.role === 'user' ? last.content.findLast((part) => part.type === 'text') : undefined;
  const [word, ...toolNames] = request?.text.split(' ') ?? [];
  const calls = word === 'order' ? toolNames.map((toolName) => ({ toolName })) : [];

  return {
    text: calls.length > 0 ? ['On ', 'it.'] : ['Thank you. ', 'It is all done. '.repeat(150)],
    calls,
    until: sleep(1),
  };
}

/** A model that calls the tools that a turn names, and refuses what providers refuse. It remembers nothing. */
export const shopModel: IModel = {
  id: 'shop',
  contextWindow: CONTEXT_WINDOW,
  maxOutputTokens: 500,
  stream: (request, signal) => createScriptedModel(replyTo, { id: 'shop' }).stream(request, signal),
};

/** The tools, whose side effect is `perform`. */
export function shopTools(perform: (run: IToolRun) => Promise<unknown>): ITool[] {
  return Object.entries(EFFECTS).map(([toolName, effect]) =>
    defineTool({
      name: toolName,
      description: `Does the ${toolName} step of an order`,
      input: z.object({}),
      effect,
      replay: toolName === 'look' ? 'safe' : 'never',
      async run(_input, { turnId, callId }) {
        await perform({ toolName, turnId, callId });
        return `${toolName} is done.`;
      },
    }),
  );
}
