import {
  createError,
  type IInteractiveSessionRecord,
  type IInteractiveSessionStore,
  loadFailureError,
} from '@holdfast/interface/session';

/** The record of a session that must be readable. It takes no lock. */
export async function loadRecord(
  store: IInteractiveSessionStore,
  sessionId: string,
): Promise<IInteractiveSessionRecord> {
  const outcome = await store.load(sessionId);
  if (outcome.status === 'valid') return outcome.record;
  throw loadFailureError(sessionId, outcome);
}

/** The bytes of a blob that a session must have. */
export async function readBlob(store: IInteractiveSessionStore, sessionId: string, hash: string): Promise<Uint8Array> {
  const bytes = await store.getBlob(sessionId, hash);
  if (bytes) return bytes;
  throw createError('blob_not_found', `Session "${sessionId}" has lost its file ${hash}. Restore it from a backup.`);
}
