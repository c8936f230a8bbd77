import {
  closeSync,
  constants,
  fdatasync,
  fstatSync,
  fsync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ifPresent, isSystemError } from './failures.js';

/** `disk` survives a power cut. `process` survives a killed process, and never waits for the device. */
export type TDurability = 'disk' | 'process';

const UNCHECKED_BYTES = 1024 * 1024;

export const OWNER_ONLY_FILE = 0o600;
const OWNER_ONLY_FOLDER = 0o700;

/** Unlike `existsSync`, it throws if it cannot tell. */
export function exists(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Reads the bytes that are wanted: fewer only at the end of the file. */
export function readAt(descriptor: number, position: number, wanted: number): Buffer {
  // A length may come from a cache that is wrong, so a large one is checked before memory is taken for it.
  const length = Math.max(
    0,
    wanted > UNCHECKED_BYTES ? Math.min(wanted, fstatSync(descriptor).size - position) : wanted,
  );
  const bytes = Buffer.allocUnsafe(length);
  let filled = 0;

  while (filled < length) {
    const count = readSync(descriptor, bytes, filled, length - filled, position + filled);
    if (count === 0) break;
    filled += count;
  }

  return filled === length ? bytes : bytes.subarray(0, filled);
}

/** Writes every byte or throws. A disk that is filling up takes only part of a write, and reports no error. */
export function writeAll(descriptor: number, bytes: Uint8Array, position?: number): void {
  for (let written = 0; written < bytes.length; ) {
    written += writeSync(
      descriptor,
      bytes,
      written,
      bytes.length - written,
      position === undefined ? null : position + written,
    );
  }
}

/** Opens a file that exists for as long as some changes to it take. */
export async function changeFile<TResult>(
  path: string,
  change: (descriptor: number) => Promise<TResult>,
): Promise<TResult> {
  const descriptor = openSync(path, 'r+');

  try {
    return await change(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** `promisify` would do, but importing `node:util` loads much else with it. */
function finished(sync: typeof fsync | typeof fdatasync, descriptor: number): Promise<void> {
  return new Promise((resolve, reject) => sync(descriptor, (error) => (error ? reject(error) : resolve())));
}

/** Waits until a file's bytes are on the device, if the durability asks for that. */
export async function syncData(descriptor: number, durability: TDurability): Promise<void> {
  if (durability === 'disk') await finished(fdatasync, descriptor);
}

/** Waits until the names in a folder are on the device, if the durability asks for that. */
export async function syncFolder(path: string, durability: TDurability): Promise<void> {
  // Windows cannot open a folder, and journals names by itself.
  if (durability !== 'disk' || process.platform === 'win32') return;

  const descriptor = openSync(path, 'r');
  await finished(fsync, descriptor).finally(() => closeSync(descriptor));
}

/** Waits until a file that is already in place is on the device with its name, if the durability asks for that. */
export async function syncFile(path: string, durability: TDurability): Promise<void> {
  if (durability !== 'disk') return;

  await changeFile(path, (descriptor) => syncData(descriptor, durability));
  await syncFolder(dirname(path), durability);
}

/** Makes a folder and its missing parents, for the owner only. Gives whether the folder is new. */
export async function makeFolder(
  path: string,
  durability: TDurability,
  syncParent = (): Promise<void> => syncFolder(dirname(path), durability),
): Promise<boolean> {
  const first = mkdirSync(path, { recursive: true, mode: OWNER_ONLY_FOLDER });

  // A folder that is there already may be from a try whose sync failed.
  await syncParent();
  for (let made = dirname(path); made.length >= (first ?? path).length; made = dirname(made))
    await syncFolder(dirname(made), durability);

  return first !== undefined;
}

/** Makes a folder, but not its parents: those may have been deleted on purpose. */
export function ensureFolder(path: string): void {
  try {
    if (!exists(path)) mkdirSync(path, { mode: OWNER_ONLY_FOLDER });
  } catch (error) {
    if (!isSystemError(error, 'EEXIST')) throw error;
  }
}

function temporaryPath(path: string): string {
  return `${path}.${crypto.randomUUID()}.tmp`;
}

/** Removes the files that a dead process was about to put in place. */
export function removeUnfinishedFiles(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (name.endsWith('.tmp')) rmSync(join(folder, name), { force: true });
  }
}

/** Puts a file in place whole or not at all, as durably as asked. */
export async function publishFile(
  path: string,
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  durability: TDurability,
): Promise<void> {
  const temporary = temporaryPath(path);
  const descriptor = openSync(temporary, 'wx', OWNER_ONLY_FILE);

  try {
    for await (const chunk of chunks) writeAll(descriptor, chunk);
    await syncData(descriptor, durability);
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  } finally {
    closeSync(descriptor);
  }

  await syncFolder(dirname(path), durability);
}

/** Opens a file for writing over its start, which is far quicker than replacing it. A reader may see a mixture. */
export function openToOverwrite(path: string): number {
  const open = (): number => openSync(path, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY_FILE);

  const descriptor = ifPresent(open);
  if (descriptor !== undefined) return descriptor;

  ensureFolder(dirname(path));
  return open();
}

/** Puts a file in place with no sync. Other processes see it whole, but a power cut may leave anything. */
export function replaceFile(path: string, bytes: Uint8Array, beforeRenaming?: () => void): void {
  const temporary = temporaryPath(path);

  try {
    writeFileSync(temporary, bytes, { mode: OWNER_ONLY_FILE });
    beforeRenaming?.();
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}
