import { placeholderFor } from '@holdfast/interface/internal';
import { entriesOf } from '@holdfast/interface/log';
import {
  createError,
  type ICommitWrite,
  type IInteractiveSessionStore,
  type ISessionHeader,
  type ISessionWriter,
  isHoldfastError,
  loadFailureError,
  sessionExistsError,
} from '@holdfast/interface/session';
import type { IQueryScope } from './operation.js';

/** An erasure may have come since the state was read. */
async function assertNotErased({ store, state }: IQueryScope): Promise<void> {
  const { sessionId } = state.header;

  for await (const commit of store.readCommits(sessionId, { from: state.seq + 1 })) {
    if (entriesOf(sessionId, commit).some(({ type }) => type === 'erasure'))
      throw createError('session_busy', `Something has been erased from "${sessionId}". Open it again, and fork that.`);
  }
}

/** Whether an earlier try has stored the conversation. Throws if something else has been stored in its place. */
async function isFilled(store: IInteractiveSessionStore, sessionId: string): Promise<boolean> {
  for await (const commit of store.readCommits(sessionId, { to: 1 })) {
    if (entriesOf(sessionId, commit).some((entry) => entry.type === 'branch_event' && entry.kind === 'fork'))
      return true;
    throw sessionExistsError(sessionId);
  }
  return false;
}

/** Creates a session, or opens the placeholder that an earlier try has left. It gives no writer if that try finished. */
async function reserve(
  store: IInteractiveSessionStore,
  header: ISessionHeader,
  writes: ICommitWrite[] = [],
): Promise<ISessionWriter | undefined> {
  const { sessionId } = header;

  try {
    return await store.create(header, writes);
  } catch (error) {
    if (!isHoldfastError(error, 'session_exists')) throw error;
  }
  if (await isFilled(store, sessionId)) return undefined;

  const outcome = await store.open(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);
  return outcome.writer;
}

/**
 * A fork first locks a placeholder, then looks for an erasure, and only then takes the placeholder's place, all at once. An
 * erasure cleans the origin, and then looks for forks and placeholders. So in whichever processes they run, one sees the other.
 * A placeholder that is not needed stays, since a retry in another process could fill it just before it was deleted.
 */
export async function storeFork(scope: IQueryScope, header: ISessionHeader, write: ICommitWrite): Promise<void> {
  const { store } = scope;

  await assertNotErased(scope);
  // A store that cannot erase needs no placeholder.
  const writer = await (store.readLeftovers ? reserve(store, placeholderFor(header)) : reserve(store, header, [write]));
  if (!writer) return;

  try {
    if (await isFilled(store, header.sessionId)) return;
    if (!writer.rewrite) throw createError('capability_unavailable', "This store's writers need rewrite to fork.");

    await assertNotErased(scope);
    await writer.rewrite(header, [write]);
  } finally {
    await writer.close();
  }
}
