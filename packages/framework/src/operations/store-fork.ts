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
async function isErasedSince({ store, state }: IQueryScope): Promise<boolean> {
  const { sessionId } = state.header;

  for await (const commit of store.readCommits(sessionId, { from: state.seq + 1 })) {
    if (entriesOf(sessionId, commit).some(({ type }) => type === 'erasure')) return true;
  }
  return false;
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

/** The writer of the empty fork, which an earlier try may have left. There is none if that try finished. */
async function reserve(store: IInteractiveSessionStore, header: ISessionHeader): Promise<ISessionWriter | undefined> {
  const { sessionId } = header;

  try {
    return await store.create(header);
  } catch (error) {
    if (!isHoldfastError(error, 'session_exists')) throw error;
  }
  if (await isFilled(store, sessionId)) return undefined;

  const outcome = await store.open(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);
  return outcome.writer;
}

/**
 * A fork is created empty and locked, then looks for an erasure, and only then gets its conversation. An erasure cleans the
 * origin, and then looks for forks. So whichever processes they run in, one sees the other before any text is copied.
 */
export async function storeFork(scope: IQueryScope, header: ISessionHeader, write: ICommitWrite): Promise<void> {
  const { store } = scope;

  // The header holds the origin's metadata, so one that is known to be stale is not stored either.
  if (!(await isErasedSince(scope))) {
    const writer = await reserve(store, header);
    if (!writer) return;

    try {
      if (await isFilled(store, header.sessionId)) return;
      if (!(await isErasedSince(scope))) return await writer.append(write);
    } finally {
      await writer.close();
    }
    await store.delete(header.sessionId);
  }

  const message = `Something has been erased from "${header.originSessionId}". Open it again, and fork that.`;
  throw createError('session_busy', message);
}
