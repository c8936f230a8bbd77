import { createError } from '../../base/errors.js';
import { isSameJson } from '../../base/json.js';
import type { TOperationArgs, TOperationName, TOperationResult } from '../../session/contract/operations.js';
import type { IConversation } from '../../session/log/branch.js';
import { entriesOf, turnStartKey } from '../../session/log/commits.js';
import type { TEntry, TEntryDraft, TEntryOf } from '../../session/log/entries.js';
import type { ICaller } from '../../session/ports/host.js';
import type { ICommit, IInteractiveSessionStore } from '../../session/ports/store.js';
import type { ISessionState } from '../../session/state/state.js';

/** How many entries to gather before folding them, so that copying the message list hardly counts. */
export const FOLD_BATCH = 2000;

/** A session's log, up to a state. Reading it needs no lock. */
export interface IStoredLog {
  store: IInteractiveSessionStore;
  state: ISessionState;
}

/** The implementation of an operation that only reads the log. */
export type TLogQuery<TName extends TOperationName> = (
  args: TOperationArgs<TName>,
  log: IStoredLog & { caller?: ICaller },
) => Promise<TOperationResult<TName>>;

/** The entries of the commits that start at `from` or later, up to the state's last. */
export async function* readEntries({ store, state }: IStoredLog, from?: number): AsyncGenerator<TEntry> {
  const { sessionId } = state.header;
  for await (const commit of store.readCommits(sessionId, { from, to: state.seq })) yield* entriesOf(sessionId, commit);
}

/** The commit in which a turn started. */
export function findTurnStart({ store, state }: IStoredLog, turnId: string): Promise<ICommit | undefined> {
  return store.findCommit(state.header.sessionId, turnStartKey(turnId));
}

/** The checkpoint that stands just before an entry, if one does. */
export function checkpointIdOf(entry: TEntry): string | undefined {
  if (entry.type === 'turn_start') return entry.isDirect ? undefined : entry.turnId;
  return entry.type === 'branch_event' && entry.kind !== 'fork' ? entry.checkpointId : undefined;
}

/** The error for an id that no checkpoint of the session has. */
export function checkpointNotFound({ header }: ISessionState, checkpointId: string): Error {
  const message = `Session "${header.sessionId}" has no checkpoint "${checkpointId}". See listCheckpoints.`;
  return createError('checkpoint_not_found', message);
}

/** The entry that puts another conversation in the place of the present one, which becomes the checkpoint with this id. */
export function replaceConversation(
  checkpointId: string,
  kind: TEntryOf<'branch_event'>['kind'],
  { summary, messages, values }: IConversation,
  from?: string,
): TEntryDraft & { type: 'branch_event' } {
  return { type: 'branch_event', kind, checkpointId, from, conversation: { summary, messages, values } };
}

/** The entry of a rewind. It does not store again what the two conversations start with. */
export function rewindConversation(
  present: IConversation,
  target: IConversation,
  { checkpointId, from, tick }: Pick<TEntryOf<'branch_event'>, 'checkpointId' | 'from' | 'tick'>,
): TEntryDraft {
  const whole = { ...replaceConversation(checkpointId, 'rewind', target, from), tick };
  const firstOther = target.messages.findIndex((message, index) => !isSameJson(message, present.messages[index]));
  const shared = firstOther === -1 ? target.messages.length : firstOther;

  const keepThrough = target.messages[shared - 1]?.id;
  const isClear = present.messages.findLastIndex(({ id }) => id === keepThrough) === shared - 1;
  if (keepThrough === undefined || !isClear || target.summary !== present.summary) return whole;

  return { ...whole, keepThrough, conversation: { messages: target.messages.slice(shared), values: target.values } };
}
