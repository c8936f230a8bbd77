import { listAll } from '@holdfast/interface/host';
import {
  type IInteractiveSessionStore,
  type ISessionHost,
  isHoldfastError,
  loadFailureError,
} from '@holdfast/interface/session';

/** Deletes sessions, passing over those that have gone already. */
export async function deleteEach(host: ISessionHost, sessionIds: readonly string[]): Promise<void> {
  for (const sessionId of sessionIds) {
    await host.deleteSession(sessionId).catch((error: unknown) => {
      if (!isHoldfastError(error, 'session_not_found')) throw error;
    });
  }
}

/**
 * Deletes the sessions of a parent's subagents, each of which does the same for its own first. So a crash leaves no
 * orphan. The parent is locked meanwhile: it can start no more, and loses none if it cannot be deleted itself.
 */
export async function deleteSubagents(
  store: IInteractiveSessionStore,
  host: ISessionHost,
  parentId: string,
): Promise<void> {
  const children = await listAll((query) => store.list(query), { parentSessionId: parentId });
  const subagents = children.filter((child) => child.agent);
  if (subagents.length === 0) return;

  const parent = await store.open(parentId);
  if (parent.status === 'locked' && parent.reason === 'writer') throw loadFailureError(parentId, parent);

  // A copy that has been moved away has left its subagents to the one that goes on. The store refuses the other cases.
  if (parent.status !== 'valid' && parent.status !== 'corrupt') return;

  // An earlier session of another owner may have had the same id.
  const own = subagents.filter(({ owner }) => parent.status === 'corrupt' || owner === parent.record.header.owner);

  try {
    await deleteEach(
      host,
      own.map(({ sessionId }) => sessionId),
    );
  } finally {
    if (parent.status === 'valid') await parent.writer.close();
  }
}
