import { parseOperationArgs } from '@holdfast/interface/host';
import type { IOrigin, IOutboxItem, ISessionState } from '@holdfast/interface/log';
import { AGENT_DRIVER_ID, createError, jsonObjectSchema, toJson } from '@holdfast/interface/session';

/** Messages that may follow from one another with no person's turn in between. */
const MAX_HOPS = 16;

/** A turn for another session. `callId` or `taskId` is what waits for its outcome. */
export interface IPeerTurn {
  to: string;
  turnId: string;
  input: string;
  callId?: string;
  taskId?: string;
  /** The message that set this one off. A caller's own has none. */
  origin: IOrigin | undefined;
}

/** The outbox item that gives a turn to another session. Throws if sessions have been keeping each other talking. */
export function peerItem(
  { header, ledger }: ISessionState,
  { to, callId, taskId, origin, ...turn }: IPeerTurn,
): IOutboxItem {
  const hops = ledger.hops + 1;
  if (hops > MAX_HOPS) {
    throw createError(
      'limit_reached',
      `${MAX_HOPS} messages have gone between sessions with no word from a person. Stop here.`,
    );
  }

  const peer = { sessionId: header.sessionId, callId, taskId, hops };
  // A subagent works for its parent's sender, within all of that one's limits. A peer has a context and limits of its own.
  const cause =
    taskId === undefined
      ? { origin: origin && { ...origin, contextId: undefined } }
      : { origin, maxTokens: origin?.maxTokens, maxCost: origin?.maxCost };

  const args = parseOperationArgs('submit', { ...turn, ...cause, source: 'peer', driverId: AGENT_DRIVER_ID, peer });
  return { itemId: turn.turnId, to, operation: 'submit', args: jsonObjectSchema.parse(toJson(args)), callId, taskId };
}
