import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import {
  type IInteractiveSessionStore,
  type ISessionState,
  loadFailureError,
  restoreSession,
} from '@holdfast/interface/session';
import { NodeSessionStore } from '@holdfast/store-file';
import { UsageError } from '../program/exit.js';
import type { IStoreFlags } from '../program/flags.js';
import { storeKeys } from './store-keys.js';

/** The folder of the user's own Holdfast files. */
export function homeFolder(): string {
  return resolve(process.env.HOLDFAST_HOME || join(homedir(), '.holdfast'));
}

/** The folder that sessions are kept in. */
export function storeFolder({ store }: IStoreFlags): string {
  if (store === undefined) return homeFolder();
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(store)) throw new UsageError('--store was given a URL. Give it a folder.');
  return resolve(store);
}

/** The store that the flags name. */
export function openStore(flags: IStoreFlags, key = storeKeys().store): NodeSessionStore {
  return new NodeSessionStore(storeFolder(flags), { key });
}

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
