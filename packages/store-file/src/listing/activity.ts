import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../disk/failures.js';
import { ensureFolder, OWNER_ONLY_FILE } from '../disk/files.js';
import type { IStoreSettings, SessionFolder } from '../disk/session-folder.js';

// Only the holder of a session's lock changes it, and has an empty file in this folder meanwhile. So while the folder's
// time stays the same, no session changes but those that it names. A holder that dies leaves its file behind.
const FOLDER_NAME = 'locked';

/** A file system's clock moves in steps, so a time this recent may stay the same through another change. */
const COARSEST_STEP_MS = 2000;

/** What shows whether a store has changed, with no look at its sessions. */
export interface IActivity {
  /** It is the same at two looks only if no lock was taken or given back between them. Left out if it is too soon to tell. */
  stamp?: string;
  /** The sessions that may be changing. */
  lockedIds: string[];
}

export function noteLocked({ store, sessionId }: SessionFolder): void {
  ensureFolder(join(store.root, FOLDER_NAME));
  writeFileSync(join(store.root, FOLDER_NAME, sessionId), '', { mode: OWNER_ONLY_FILE });
}

export function noteUnlocked({ store, sessionId }: SessionFolder): void {
  rmSync(join(store.root, FOLDER_NAME, sessionId), { force: true });
}

/** Call it before reading the sessions, so that a change in the meantime shows at the next look. */
export function readActivity({ root }: IStoreSettings): IActivity {
  const settledBy = Date.now() - COARSEST_STEP_MS;
  const times = [FOLDER_NAME, 'sessions'].map((name) => ifPresent(() => statSync(join(root, name)).mtimeMs) ?? 0);
  const lockedIds = ifPresent(() => readdirSync(join(root, FOLDER_NAME))) ?? [];

  return { lockedIds, ...(times.every((time) => time < settledBy) && { stamp: times.join() }) };
}
