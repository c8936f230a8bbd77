import { randomUUID } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { access, mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { undefinedOn } from '../system-error.js';

async function writeDraft(path: string, bytes: Uint8Array, original: Stats | undefined): Promise<void> {
  const draft = await open(path, 'wx', original ? 0o600 : 0o666);

  try {
    await draft.writeFile(bytes);
    if (original) {
      // Only root may give a file away, and some file systems have no owners.
      await draft.chown(original.uid, original.gid).catch(undefinedOn('EPERM', 'EINVAL', 'ENOTSUP'));
      await draft.chmod(original.mode);
    }
    await draft.sync();
  } finally {
    await draft.close();
  }
}

/** Puts new bytes at a path in one step, so that a crash or a full disk leaves the old file whole. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const original = await stat(path).catch(undefinedOn('ENOENT'));

  // A rename needs only the folder's permission, and would replace a read-only file.
  if (original) await access(path, constants.W_OK);
  else await mkdir(dirname(path), { recursive: true });

  const draftPath = join(dirname(path), `.holdfast-${randomUUID()}.tmp`);
  try {
    await writeDraft(draftPath, bytes, original);
    await rename(draftPath, path);
  } catch (error) {
    await rm(draftPath, { force: true });
    throw error;
  }
}
