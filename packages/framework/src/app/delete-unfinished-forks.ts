import { listUnfinishedForks } from '@holdfast/interface/host';
import { type IInteractiveSessionStore, isHoldfastError } from '@holdfast/interface/session';

/** Deletes the placeholders of a session's forks that were cut off. It has been deleted, so no retry can fill them any more. */
export async function deleteUnfinishedForks(store: IInteractiveSessionStore, originId: string): Promise<void> {
  for (const { sessionId, originSessionId, createdAt } of await listUnfinishedForks(store)) {
    if (originSessionId !== originId) continue;

    // One that is locked is still becoming a fork, and one with another header has.
    const outcome = await store.open(sessionId);
    if (outcome.status !== 'valid') continue;

    await outcome.writer.close();
    if (outcome.record.header.createdAt !== createdAt) continue;

    await store.delete(sessionId).catch((error: unknown) => {
      if (!isHoldfastError(error, 'session_not_found')) throw error;
    });
  }
}
