import { closeSync, ftruncateSync, openSync } from 'node:fs';
import type { ICommitRef, IValidSession } from '@holdfast/interface/session';
import { readSnapshot } from '../caches/snapshot-cache.js';
import { WriterIndexes } from '../caches/writer-indexes.js';
import { UnusableSession } from '../disk/failures.js';
import { publishFile, removeUnfinishedFiles, syncData, writeAll } from '../disk/files.js';
import type { SessionFolder } from '../disk/session-folder.js';
import { NEWLINE } from '../log/line-codec.js';
import { type LogFile, withLog } from '../log/log-file.js';
import { commitsAfter, readHead } from '../log/log-reader.js';
import { FileWriter } from './file-writer.js';
import { hasHandOff } from './hand-off-mark.js';
import { recordOf } from './read-session.js';
import type { ISessionLock } from './session-lock.js';

/** A session, and the writer that now owns its lock. */
export interface IOpenSession extends IValidSession {
  writer: FileWriter;
}

async function keepTornTail(folder: SessionFolder, log: LogFile): Promise<IValidSession['tornTail']> {
  const { end, tornBytes } = log.extent;
  if (tornBytes === 0) return undefined;

  const keptAt = folder.keptFile('torn');
  await publishFile(keptAt, [log.read(end, tornBytes)], folder.store.durability);
  return { bytes: tornBytes, keptAt };
}

/** Opens the log for appending, and makes it end with a whole line. */
async function openForAppending(folder: SessionFolder, log: LogFile): Promise<number> {
  const { end, size } = log.extent;
  const descriptor = openSync(folder.log, 'a');

  try {
    if (end < size) ftruncateSync(descriptor, end);
    if (end > size) writeAll(descriptor, Uint8Array.of(NEWLINE));

    // A writer that died or failed may have left a commit that is not on the disk yet, and a retry would be told that it is.
    await syncData(descriptor, folder.store.durability);
    return descriptor;
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

/** Checks a locked session from the snapshot on, and brings its indexes up to date in the same pass. */
export function openSession(folder: SessionFolder, lock: ISessionLock, onClose: () => void): Promise<IOpenSession> {
  return withLog(folder, async (log) => {
    const head = readHead(log, folder.sessionId);
    if (hasHandOff(folder)) throw new UnusableSession({ status: 'locked', reason: 'handed_off' });

    const saved = readSnapshot(folder, log);
    const indexes = new WriterIndexes(folder, log, head);

    const unchecked = saved?.mark ?? head.mark;
    let lastCommit: ICommitRef | undefined = saved && { seq: saved.snapshot.seq, id: saved.snapshot.commitId };

    for await (const logged of commitsAfter(log, indexes.mark.end < unchecked.end ? indexes.mark : unchecked)) {
      await indexes.catchUp(logged);
      lastCommit = { seq: logged.commit.seq, id: logged.commit.id };
    }

    if (lock.wasAbandoned) removeUnfinishedFiles(folder.path);
    await indexes.save();
    const tornTail = await keepTornTail(folder, log);
    const descriptor = await openForAppending(folder, log);

    return {
      status: 'valid',
      record: recordOf(folder, head, saved, indexes.mark),
      writer: new FileWriter({ folder, lock, descriptor, indexes, lastCommit, onClose }),
      ...(tornTail && { tornTail }),
    };
  });
}
