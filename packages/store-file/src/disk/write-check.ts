import { closeSync, openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { nodeCrypto } from '../encryption/node-crypto.js';
import { inTurn } from './descriptors.js';
import { deviceError, isSystemError } from './failures.js';
import { makeFolder, OWNER_ONLY_FILE, syncData, writeAll } from './files.js';
import type { IStoreSettings } from './session-folder.js';

const TRIAL_BYTES = 1024 * 1024;

const failedToWrite = new WeakSet<IStoreSettings>();

/** Remembers that the device refused a change. */
export function noteFailedWrite(store: IStoreSettings, error: unknown): void {
  if (isSystemError(error)) failedToWrite.add(store);
}

/** The file loses its name at once, so that a crash leaves none of its bytes. They are random, as a disk may compress. */
async function writeTrial({ root, durability }: IStoreSettings): Promise<void> {
  await makeFolder(root, durability);
  const path = join(root, 'write-trial');
  const descriptor = openSync(path, 'w', OWNER_ONLY_FILE);

  try {
    rmSync(path, { force: true });
    writeAll(descriptor, nodeCrypto().randomBytes(TRIAL_BYTES));
    await syncData(descriptor, durability);
  } finally {
    closeSync(descriptor);
  }
}

/** Once a write has failed, rejects until a trial write works. Until then it does nothing. */
export async function checkWritable(store: IStoreSettings): Promise<void> {
  if (!failedToWrite.has(store)) return;

  await inTurn(() => writeTrial(store)).catch((error: unknown) => {
    throw deviceError(`write in ${store.root}`, error);
  });
  failedToWrite.delete(store);
}
