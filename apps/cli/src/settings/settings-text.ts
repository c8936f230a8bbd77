import { isUtf8 } from 'node:buffer';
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
import { z } from 'zod';
import { UsageError } from '../program/exit.js';

const MAX_BYTES = 1024 * 1024;
const MARK = '\uFEFF';

const ENCODERS = {
  'utf-8': (text: string): Buffer => Buffer.from(text),
  'utf-16le': (text: string): Buffer => Buffer.from(text, 'utf16le'),
  'utf-16be': (text: string): Buffer => Buffer.from(text, 'utf16le').swap16(),
};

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
    if (z.util.isObject(error) && (error.code === 'ENOENT' || error.code === 'ENOTDIR')) return Buffer.alloc(0);
    throw new UsageError(`${path} cannot be read: ${messageOf(error)}. Mend it or remove it.`);
  }
}

function assertUtf8(path: string, bytes: Buffer): void {
  if (isUtf8(bytes) && !bytes.includes(0)) return;

  const line =
    bytes
      .toString()
      .split('\n')
      .findIndex((text) => text.includes('\uFFFD') || text.includes('\0')) + 1;
  throw new UsageError(`${path}:${line}: this line is not UTF-8. Save the file as UTF-8.`);
}

/** Reads UTF-8, or what a byte order mark announces. A file that is not there is empty. */
export function readSettingsText(path: string): ISettingsText {
  const bytes = readBytes(path);

  for (const [encoding, encode] of Object.entries(ENCODERS)) {
    const mark = encode(MARK);
    if (!mark.equals(bytes.subarray(0, mark.length))) continue;

    if (encoding === 'utf-8') assertUtf8(path, bytes);
    return { text: new TextDecoder(encoding).decode(bytes), encode: (text) => encode(MARK + text) };
  }

  assertUtf8(path, bytes);
  return { text: bytes.toString(), encode: ENCODERS['utf-8'] };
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
