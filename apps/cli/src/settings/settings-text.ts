import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { messageOf } from '@holdfast/interface/session';
import { decodeText, encodeLike, READABLE_ENCODINGS } from '../program/decode-text.js';
import { UsageError } from '../program/exit.js';
import { hasCode } from '../program/system-error.js';

const MAX_BYTES = 1024 * 1024;

/** A file's text, and how to store it in the same way again. */
export interface ISettingsText {
  text: string;
  encode(text: string): Buffer;
}

function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error('it is not a file of at most 1 MiB');
    return readFileSync(path);
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return Buffer.alloc(0);
    throw new UsageError(`${path} cannot be read: ${messageOf(error)}. Mend it or remove it.`);
  }
}

/** Reads UTF-8, or what a byte order mark announces. A file that is not there is empty. */
export function readSettingsText(path: string): ISettingsText {
  const bytes = readBytes(path);
  const decoded = decodeText(bytes);

  if ('invalidLine' in decoded) {
    throw new UsageError(
      `${path}:${decoded.invalidLine}: this line is not ${READABLE_ENCODINGS}. Save the file as UTF-8.`,
    );
  }
  return { text: decoded.text, encode: (text) => encodeLike(bytes, text) };
}

/** Replaces a file whole or not at all, through any symlink and with its mode. A new one is for its owner only. */
export function saveFile(path: string, content: Buffer | string): void {
  const exists = existsSync(path);
  const target = exists ? realpathSync(path) : path;
  const temporary = `${target}.${randomUUID()}.tmp`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });

  try {
    writeFileSync(temporary, content, { mode: 0o600, flush: true });
    if (exists) chmodSync(temporary, statSync(target).mode);
    renameSync(temporary, target);
  } finally {
    rmSync(temporary, { force: true });
  }
}
