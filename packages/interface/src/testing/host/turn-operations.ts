import { createError } from '../../base/errors.js';
import type { TTurnStatus } from '../../session/contract/operation-schemas.js';
import type { TOperationArgs, TOperationResult } from '../../session/contract/operations.js';
import { placeOfTurn } from '../../session/link/turn-handles.js';
import { messageAddedBy } from '../../session/log/commits.js';
import type { TEntryDraft } from '../../session/log/entries.js';
import { OWNER_DRIVER_ID } from '../../session/log/messages.js';
import type { ITurn } from '../../session/log/turns.js';
import { cancelTurns, endTurn, settleTurn } from '../../session/plan/end-turn.js';
import { inSequence } from '../../session/plan/sequence.js';
import { withdrawAfter } from '../../session/plan/stop.js';
import { settingsOf } from '../../session/state/settings.js';
import type { ISessionState } from '../../session/state/state.js';
import { userMessageOf } from './play-turns.js';
import type { SessionLog } from './session-log.js';

function findTurn({ state, entries }: SessionLog, turnId: string): TTurnStatus | undefined {
  const place = placeOfTurn(state, turnId);
  if (place) return { status: place, turnId };

  const end = entries.filter((entry) => entry.type === 'turn_end').find((entry) => entry.turnId === turnId);
  const messages = entries.flatMap((entry) => messageAddedBy(entry) ?? []).filter((said) => said.turnId === turnId);
  return end && { status: 'ended', turnId, outcome: end.outcome, messages };
}

/** Where a turn stands. Throws `turn_not_found`. */
export function getTurn({ turnId }: { turnId: string }, log: SessionLog): TTurnStatus {
  const status = findTurn(log, turnId);
  if (!status) throw createError('turn_not_found', `There is no turn "${turnId}". Check its id.`);
  return status;
}

/** A turn that is in the queue. Throws `turn_started` or `turn_not_found`. */
export function waitingTurn(turnId: string, log: SessionLog): ITurn {
  const turn = log.state.ledger.queue.find((waiting) => waiting.turnId === turnId);
  if (turn) return turn;

  const { status } = getTurn({ turnId }, log);
  throw createError('turn_started', `Turn "${turnId}" is no longer waiting (${status}). Use abort or submit.`);
}

async function toTurn({ attachments, ...args }: TOperationArgs<'submit'>, log: SessionLog): Promise<ITurn> {
  const files = attachments && (await Promise.all(attachments.map((file) => log.addFile(file))));
  const { turnId = crypto.randomUUID(), source = 'user', driverId = OWNER_DRIVER_ID } = args;
  return { ...args, turnId, source, driverId, attachments: files };
}

/** Queues a turn, unless it is known already or the queue is full. */
export async function submit(args: TOperationArgs<'submit'>, log: SessionLog): Promise<TTurnStatus> {
  const turn = await toTurn(args, log);
  const { turnId, coalesceKey } = turn;

  const known = findTurn(log, turnId);
  if (known) return known;

  const { queue, turn: running } = log.state.ledger;
  const replaced = queue.filter((waiting) => coalesceKey !== undefined && waiting.coalesceKey === coalesceKey);
  if (running && queue.length - replaced.length >= settingsOf(log.state).maxQueue) {
    return { status: 'ended', turnId, outcome: { status: 'not_run', reason: 'dropped' }, messages: [] };
  }

  const endings = replaced.flatMap((waiting) => settleTurn(waiting, { status: 'not_run', reason: 'coalesced' }));
  log.append([...endings, { type: 'turn_queued', ...turn }]);
  return { status: 'queued', turnId };
}

/** Steers the running turn. Throws `session_idle`. */
export async function inject(args: TOperationArgs<'inject'>, log: SessionLog): Promise<TOperationResult<'inject'>> {
  const said = await toTurn(args, log);
  const turnId = log.state.ledger.turn?.turnId;
  if (turnId === undefined) throw createError('session_idle', 'No turn is running, so use submit.');

  const message = userMessageOf({ ...said, turnId });
  log.append([{ type: 'turn_steered', turnId, message }]);
  return { turnId, messageId: message.id };
}

/** Stops the running turn, or the named one wherever it is. */
export function abortTurn(state: ISessionState, turnId = state.ledger.turn?.turnId): TEntryDraft[] {
  const { turn, queue } = state.ledger;
  if (!turn || turn.turnId !== turnId) return cancelTurns(queue.filter((waiting) => waiting.turnId === turnId));

  return endTurn(state, turn, { result: { stopReason: 'aborted' }, reply: state.live });
}

/** Ends every turn of a session. */
export const endAllTurns = inSequence(abortTurn, (state) => cancelTurns(state.ledger.queue));

/** Aborts the running turn, and withdraws all that waits. */
export function stop({ turnId }: TOperationArgs<'stop'>, log: SessionLog): TOperationResult<'stop'> {
  if (turnId !== undefined && turnId !== log.state.ledger.turn?.turnId) return { withdrawn: [] };

  const { drafts, withdrawn } = withdrawAfter(log.state, abortTurn(log.state));
  log.append(drafts);
  return { withdrawn };
}
