import { type ISessionState, restoreSession } from '@holdfast/interface/log';
import { type IInteractiveSessionStore, loadFailureError } from '@holdfast/interface/session';

/** A session as it is stored, if it exists. This takes no lock and runs nothing. */
export async function findState(
  store: IInteractiveSessionStore,
  sessionId: string,
): Promise<ISessionState | undefined> {
  const outcome = await store.load(sessionId);
  if (outcome.status === 'missing') return undefined;
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

  return (await restoreSession(store, outcome.record)).state;
}

/** Like {@link findState}, for a session that must exist. */
export async function readState(store: IInteractiveSessionStore, sessionId: string): Promise<ISessionState> {
  const state = await findState(store, sessionId);
  if (state) return state;
  throw loadFailureError(sessionId, { status: 'missing' });
}
