import { commitSchema, createError, type ICommitWrite, parseArgument } from '@holdfast/interface/session';
import type { SessionFolder } from '../disk/session-folder.js';
import { encodeLogLine } from '../log/log-file.js';
import { storeBlobs } from './blobs.js';

/** Checks a commit, stores its blobs and gives its line. Blobs go first, so that no line refers to what is not there. */
export async function prepareCommit(
  folder: SessionFolder,
  { commit, blobs }: ICommitWrite,
  nextSeq: number,
): Promise<Buffer> {
  parseArgument(commitSchema, commit, 'commit');

  if (commit.seq !== nextSeq) {
    const message = `Session "${folder.sessionId}" refused commit ${commit.seq}, because the next one is ${nextSeq}.`;
    throw createError('invalid_argument', `${message} Nothing was stored.`);
  }

  const line = encodeLogLine(folder, commit);
  if (commit.blobs) await storeBlobs(folder, commit.blobs, blobs);
  return line;
}
