import {
  createModelError,
  type IModel,
  type IModelInfo,
  type IModelRequest,
  partsOf,
  type TModelStreamPart,
} from '@holdfast/interface/model';
import { checkRequest } from '@holdfast/interface/session/testing';
import { checkRemembers } from '../checks/requests-remember.js';
import { forever, type SimulatedProcess } from '../machine/process.js';
import type { World } from '../world/world.js';
import { composeReply, isForSummary } from './replies.js';

/** The windows are small, so that short runs compact. */
export const MODELS: [IModelInfo, ...IModelInfo[]] = [
  { id: 'large', contextWindow: 2400, mediaTypes: ['image/*'], maxFiles: 2 },
  { id: 'small', contextWindow: 1400, mediaTypes: [] },
];

export const FALLBACK_MODEL: IModelInfo = { id: 'fallback', contextWindow: 2400 };

const FAULTS = ['overload', 'rate limit', 'refused key', 'overflow', 'silence', 'cut stream'] as const;

function recordResults({ evidence }: World, { messages }: IModelRequest): void {
  for (const [index, message] of messages.entries()) {
    const next = messages[index + 1];
    if (message.role !== 'assistant' || next?.role !== 'tool') continue;

    for (const call of message.content.filter((part) => part.type === 'tool_call')) {
      const result = next.results.find(({ id }) => id === call.id);
      if (typeof call.input.ticket === 'string') evidence.toldResults.set(call.input.ticket, JSON.stringify(result));
    }
  }
}

/** Refuses what a strict provider would. Only a request that is too long is one that a session may send. */
async function receive(world: World, info: IModelInfo, request: IModelRequest): Promise<void> {
  const { evidence } = world;
  evidence.count('model: requests checked', `${request.sessionId} ${info.id}`);
  recordResults(world, request);
  if (!isForSummary(request)) checkRemembers(world, request);

  const refusal = checkRequest(request, { ...info, knownReasoning: evidence.signedReasoning.get(info.id) });
  if (refusal && !refusal.details?.contextOverflow) evidence.violate(4, `in ${request.sessionId}: ${refusal.message}`);
  if (refusal) throw refusal;

  for (const part of request.messages.flatMap(partsOf)) if (part.type === 'file') await request.readBlob(part.hash);
}

async function fail(fault: (typeof FAULTS)[number]): Promise<void> {
  switch (fault) {
    case 'overload':
      throw createModelError('Overloaded.', { retryable: true, status: 529 });
    case 'rate limit':
      throw createModelError('Slow down.', { retryable: true, retryAfterMs: 700, status: 429 });
    case 'refused key':
      throw createModelError('The key is wrong.', { retryable: false, status: 401 });
    case 'overflow':
      throw createModelError('Too long.', { retryable: false, contextOverflow: true, status: 400 });
    case 'silence':
      return forever();
    case 'cut stream':
      return;
  }
}

/** A strict provider with random replies and faults, which half of the time ignores its signal. */
export function createModel(world: World, process: SimulatedProcess, info: IModelInfo): IModel {
  const { dice, evidence } = world;

  async function* stream(request: IModelRequest, signal: AbortSignal): AsyncGenerator<TModelStreamPart> {
    if (!process.isAlive) await forever();
    await receive(world, info, request);

    const parts = composeReply(world, info.id, request);
    const fault = !world.isCalm && dice.chance(world.modelFaultRate) ? dice.pick(FAULTS) : undefined;
    const heedsSignal = dice.chance(0.5);

    for (const part of fault ? parts.slice(0, dice.between(0, parts.length - 1)) : parts) {
      if (dice.chance(0.6)) await process.sleep(dice.delay(150));
      if (heedsSignal) signal.throwIfAborted();
      yield part;
    }

    if (!fault) return;
    evidence.count('model: faults', fault);
    await fail(fault);
  }

  return { ...info, stream };
}
