// How one session is kept: as a JSON file, which is replaced whole at each change.

import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import {
  commitSchema,
  fromBase64,
  type ICommitWrite,
  type ISnapshot,
  sessionHeaderSchema,
  toBase64,
} from '@holdfast/interface/session';
import { checkCommit, checkSnapshot, seqAfter, snapshotSchema } from '@holdfast/interface/store';
import { z } from 'zod';

const fileSchema = z.object({
  header: sessionHeaderSchema,
  commits: z.array(commitSchema),
  blobs: z.record(z.string(), z.base64()),
  snapshot: snapshotSchema.optional(),
});

/** All that a store keeps of a session. It never looks inside a commit's entries or a snapshot's state. */
export type TSessionFile = z.infer<typeof fileSchema>;

/** Throws if the file is damaged. */
export function readSessionFile(path: string): TSessionFile {
  return fileSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
}

/** Replaces the file in one step, so that a crash leaves the old one or the new one. */
export function writeSessionFile(path: string, file: TSessionFile): void {
  writeFileSync(`${path}.new`, JSON.stringify(file), { mode: 0o600, flush: true });
  renameSync(`${path}.new`, path);
}

/** The file with one more commit, and the blobs that it brings. */
export function withCommit(file: TSessionFile, write: ICommitWrite): TSessionFile {
  const { commit, blobs = [] } = write;
  const hasBlob = (hash: string): boolean => Object.hasOwn(file.blobs, hash);
  checkCommit(file.header.sessionId, write, { nextSeq: seqAfter(file.commits.at(-1)), hasBlob });

  const added = [...blobs]
    .filter(([hash]) => commit.blobs?.includes(hash))
    .map(([hash, bytes]) => [hash, toBase64(bytes)]);
  return { ...file, commits: [...file.commits, commit], blobs: { ...file.blobs, ...Object.fromEntries(added) } };
}

/** The file with another snapshot. */
export function withSnapshot(file: TSessionFile, snapshot: ISnapshot): TSessionFile {
  checkSnapshot(file.header.sessionId, snapshot, file.commits.at(-1));
  return { ...file, snapshot };
}

/** The bytes of a blob, if this session has it. */
export function blobOf({ blobs }: TSessionFile, hash: string): Uint8Array | undefined {
  const base64 = Object.hasOwn(blobs, hash) ? blobs[hash] : undefined;
  return base64 === undefined ? undefined : fromBase64(base64);
}
