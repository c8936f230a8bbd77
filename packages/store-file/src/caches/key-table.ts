import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { z } from 'zod';
import { ensureFolder, OWNER_ONLY_FILE, readAt } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { ifReadable } from './cache-file.js';

// A table is a hash table in a file that is written once: a slot for each bucket, and then the buckets.
// A slot is its bucket's start, end and checksum. A record is a key's hash and the offset of its commit.
const SLOT_BYTES = 12;
const HASH_BYTES = 4;
const OFFSET_BYTES = 6;
const RECORDS_PER_BUCKET = 32;
const RECORD_BYTES = HASH_BYTES + OFFSET_BYTES;

export const keyTableSchema = z.object({ name: z.string().regex(/^[\w-]+\.keys$/), count: z.int().positive() });

/** Names a table's file, and says how many records it holds. */
export interface IKeyTable extends z.infer<typeof keyTableSchema> {}

type TRead = (start: number, length: number) => Buffer;

/** Says that the commit at an offset in the log has a key with this hash. */
export type TKeyRecord = [hash: number, offset: number];

export function packRecords(records: readonly TKeyRecord[]): Buffer {
  const packed = Buffer.alloc(records.length * RECORD_BYTES);

  for (const [index, [hash, offset]] of records.entries()) {
    packed.writeUInt32LE(hash, index * RECORD_BYTES);
    packed.writeUIntLE(offset, index * RECORD_BYTES + HASH_BYTES, OFFSET_BYTES);
  }

  return packed;
}

/** The offsets of the records that have this hash. */
function offsetsIn(records: Buffer, hash: number): number[] {
  const offsets: number[] = [];

  for (let at = 0; at < records.length; at += RECORD_BYTES) {
    if (records.readUInt32LE(at) === hash) offsets.push(records.readUIntLE(at + HASH_BYTES, OFFSET_BYTES));
  }

  return offsets;
}

function bucketCount(table: IKeyTable): number {
  return Math.ceil(table.count / RECORDS_PER_BUCKET);
}

/** It covers the bucket's name too, so that zeros or the bytes of another bucket never pass for an empty one. */
function checksum({ cipher }: SessionFolder, table: IKeyTable, bucket: number, records: Buffer): number {
  return cipher.digest(`${table.name} ${bucket}`, records);
}

function readBucket(folder: SessionFolder, table: IKeyTable, bucket: number, read: TRead): Buffer | undefined {
  const slot = read(bucket * SLOT_BYTES, SLOT_BYTES);
  if (slot.length < SLOT_BYTES) return undefined;

  const start = slot.readUInt32LE(0);
  const length = slot.readUInt32LE(4) - start;
  if (length < 0 || length > table.count * RECORD_BYTES) return undefined;

  const records = read(start, length);
  return slot.readUInt32LE(8) === checksum(folder, table, bucket, records) ? records : undefined;
}

/** The offsets stored under a hash, or `undefined` if the table is damaged and cannot say. */
export function searchTable(folder: SessionFolder, table: IKeyTable, hash: number): number[] | undefined {
  const records = ifReadable(() => {
    const descriptor = openSync(folder.file('index', table.name), 'r');

    try {
      return readBucket(folder, table, hash % bucketCount(table), (start, length) => readAt(descriptor, start, length));
    } finally {
      closeSync(descriptor);
    }
  });

  return records && offsetsIn(records, hash);
}

/** All of a table's records, or `undefined` if it is damaged. */
export function readTable(folder: SessionFolder, table: IKeyTable): Buffer | undefined {
  const file = ifReadable(() => readFileSync(folder.file('index', table.name)));
  if (!file || file.length < table.count * RECORD_BYTES) return undefined;

  const read: TRead = (start, length) => file.subarray(start, start + length);
  const buckets = Array.from({ length: bucketCount(table) }, (_, bucket) => readBucket(folder, table, bucket, read));
  return buckets.every((records) => records !== undefined) ? Buffer.concat(buckets) : undefined;
}

export function writeTable(folder: SessionFolder, records: Buffer): IKeyTable {
  const table = { name: `${crypto.randomUUID()}.keys`, count: records.length / RECORD_BYTES };

  const buckets = Array.from({ length: bucketCount(table) }, (): number[] => []);
  for (let at = 0; at < records.length; at += RECORD_BYTES)
    buckets[records.readUInt32LE(at) % buckets.length]?.push(at);

  const file = Buffer.alloc(buckets.length * SLOT_BYTES + records.length);
  let end = buckets.length * SLOT_BYTES;

  for (const [bucket, members] of buckets.entries()) {
    const start = end;
    for (const at of members) end += records.copy(file, end, at, at + RECORD_BYTES);

    const slot = [start, end, checksum(folder, table, bucket, file.subarray(start, end))];
    for (const [field, value] of slot.entries()) file.writeUInt32LE(value, bucket * SLOT_BYTES + field * 4);
  }

  ensureFolder(folder.index);
  writeFileSync(folder.file('index', table.name), file, { mode: OWNER_ONLY_FILE });
  return table;
}
