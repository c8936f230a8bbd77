import { fromErrorData } from '../../base/errors.js';
import { deepFreeze } from '../contract/frozen.js';
import type { TTurnStatus } from '../contract/operation-schemas.js';
import type { ITurnHandle } from '../contract/slices.js';
import { messageAddedBy } from '../log/commits.js';
import type { TEntry } from '../log/entries.js';
import type { TMessage } from '../log/messages.js';
import { createTurnNotRunError, type IExecutionResult, type TTurnOutcome } from '../log/turns.js';
import type { ISessionLink } from '../ports/link.js';
import type { ISessionState } from '../state/state.js';

/** The result of an ended turn, or the error that it ended with. */
export function resultOf(turnId: string, outcome: TTurnOutcome, messages: TMessage[]): IExecutionResult {
  if (outcome.status === 'not_run') throw createTurnNotRunError(turnId, outcome.reason);
  if (outcome.status === 'failed') throw fromErrorData(outcome.error);

  const { response, output, usage, stopReason, warnings } = outcome;
  const result = {
    turnId,
    response,
    messages: messages.map(deepFreeze),
    usage: { ...usage },
    stopReason,
    ...(warnings && { warnings: structuredClone(warnings) }),
  };
  return output === undefined ? result : { ...result, output: structuredClone(output) };
}

/** A handle that can be ignored. Whoever awaits it gets the rejection, and the log has it for whoever does not. */
export function handleOf<TOutput>(turnId: string, completed: Promise<IExecutionResult<TOutput>>): ITurnHandle<TOutput> {
  void Promise.allSettled([completed]);
  return { turnId, completed };
}

/** Where a turn is, if it has been accepted and has not ended. */
export function placeOfTurn({ ledger }: ISessionState, turnId: string): 'running' | 'queued' | undefined {
  if (ledger.turn?.turnId === turnId) return 'running';
  return ledger.queue.some((turn) => turn.turnId === turnId) ? 'queued' : undefined;
}

/** Settles the turn handles of one session handle. */
export interface ITurnHandles {
  handleFor(status: TTurnStatus): ITurnHandle;
  see(entry: TEntry): void;
  /** Call it when the state was replaced, so that entries may have been missed. */
  resync(): void;
  /** Rejects the handles that wait, and any that are made from now on. */
  fail(error: Error): void;
}

type TSettle = (result: Promise<IExecutionResult>) => void;

/** Follows a session's entries. The host is asked for a turn's result only when some of its entries were not seen. */
export function createTurnHandles(link: ISessionLink, getState: () => ISessionState): ITurnHandles {
  const waiting = new Map<string, TSettle[]>();
  let followed: { turnId: string; messages: TMessage[] } | undefined;
  let failure: Error | undefined;

  async function fetchResult(turnId: string): Promise<IExecutionResult> {
    const { seq } = getState();
    const status = await link.call('getTurn', { turnId });

    // Unless entries came meanwhile, the turn's end cannot have been missed, and asking again would tell nothing new.
    return resultFor(status, getState().seq !== seq);
  }

  async function resultFor(status: TTurnStatus, mayHaveEnded = true): Promise<IExecutionResult> {
    const { turnId } = status;
    if (status.status === 'ended') return resultOf(turnId, status.outcome, status.messages);
    if (mayHaveEnded && !placeOfTurn(getState(), turnId)) return fetchResult(turnId);
    if (failure) throw failure;

    return new Promise((resolve) => waiting.set(turnId, [...(waiting.get(turnId) ?? []), resolve]));
  }

  function settle(turnId: string, getResult: () => Promise<IExecutionResult>): void {
    const settlers = waiting.get(turnId) ?? [];
    waiting.delete(turnId);
    for (const resolve of settlers) resolve(getResult());
  }

  function seeEnd(turnId: string, outcome: TTurnOutcome): void {
    const messages = followed?.turnId === turnId ? followed.messages : undefined;
    if (messages) followed = undefined;

    const isKnown = messages !== undefined || outcome.status !== 'finished';
    settle(turnId, async () => (isKnown ? resultOf(turnId, outcome, messages ?? []) : fetchResult(turnId)));
  }

  return {
    handleFor: (status) => handleOf(status.turnId, resultFor(status)),

    see(entry): void {
      if (entry.type === 'turn_start') followed = { turnId: entry.turnId, messages: [] };
      if (entry.type === 'turn_end') seeEnd(entry.turnId, entry.outcome);

      const message = messageAddedBy(entry);
      if (message && message.turnId === followed?.turnId) followed?.messages.push(message);
    },

    resync(): void {
      followed = undefined;
      const ended = [...waiting.keys()].filter((turnId) => !placeOfTurn(getState(), turnId));
      for (const turnId of ended) settle(turnId, () => fetchResult(turnId));
    },

    fail(error): void {
      failure ??= error;
      for (const turnId of [...waiting.keys()]) settle(turnId, () => Promise.reject(error));
    },
  };
}
