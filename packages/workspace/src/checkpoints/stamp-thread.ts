import type { Worker } from 'node:worker_threads';
import { messageOf } from '@holdfast/interface/session';
import type { ITreeEntry } from './tree.js';

/** A smaller tree is scanned in a few milliseconds anyway. */
const MIN_ENTRIES = 2000;

const STAMP_LENGTH = 5;

/** The places in a job's `progress`: the first path whose stamp is ready, and whether the scan has ended. */
const READY_FROM = 0;
const IS_OVER = 1;

/** It is text, so that no bundler has a second file to find. A path that fails keeps a stamp that matches nothing. */
const THREAD_SOURCE = `
const { lstatSync } = require('node:fs');

require('node:worker_threads').parentPort.on('message', ({ list, stamps, progress }) => {
  const paths = list.split('\\0').slice(0, -1);

  for (let index = paths.length - 1; index >= 0 && !Atomics.load(progress, ${IS_OVER}); index -= 1) {
    try {
      const { ctimeMs, mtimeMs, size, ino, mode } = lstatSync(paths[index]);
      stamps.set([ctimeMs, mtimeMs, size, ino, mode], index * ${STAMP_LENGTH});
    } catch {
      stamps[index * ${STAMP_LENGTH}] = NaN;
    }
    Atomics.store(progress, ${READY_FROM}, index);
  }
});`;

/** What is directly in one folder, in the form that the thread takes and gives. */
interface IListing {
  /** Each with a NUL after it. */
  paths: string;
  stamps: Float64Array;
  folders: ITreeEntry[];
}

/** Scans share the folders that have not changed, and so their listings. */
const listings = new WeakMap<ITreeEntry, IListing>();

function listingOf(folder: ITreeEntry): IListing {
  const known = listings.get(folder);
  if (known) return known;

  const entries = [...(folder.children?.values() ?? [])];
  const stamps = entries.flatMap(({ stats }) => [stats.ctimeMs, stats.mtimeMs, stats.size, stats.ino, stats.mode]);
  const listing = {
    paths: entries.map(({ path }) => `${path}\0`).join(''),
    stamps: Float64Array.from(stamps),
    folders: entries.filter(({ children }) => children),
  };
  listings.set(folder, listing);
  return listing;
}

/** Lists all paths in a scan's order, and says where each folder's begin. */
function layOut(tree: ITreeEntry): { list: string; count: number; starts: Map<ITreeEntry, number> } {
  const layout = { list: '', count: 0, starts: new Map<ITreeEntry, number>() };

  function add(folder: ITreeEntry): void {
    const { paths, stamps, folders } = listingOf(folder);
    layout.starts.set(folder, layout.count);
    layout.list += paths;
    layout.count += stamps.length / STAMP_LENGTH;
    for (const inner of folders) add(inner);
  }

  add(tree);
  return layout;
}

/** What the second thread has found during one scan. */
export interface ILookahead {
  /** Whether it has seen, since the scan began, that all that was directly in a folder of the last scan has the same stamp. */
  confirms(folder: ITreeEntry): boolean;
  stop(): void;
}

/**
 * Nearly all of a scan's time goes into one `lstat` for each path. So a second thread makes those from the end of the last
 * scan's list, while the scan starts at the top. The scan never waits for it, and looks at whatever it has not confirmed.
 */
export class StampThread {
  #worker: Worker | undefined;
  #hasFailed = false;

  /** Starts on the entries of the last scan, if that is worth while. */
  lookAhead(last: ITreeEntry): ILookahead | undefined {
    const { list, count, starts } = layOut(last);
    if (count < MIN_ENTRIES || this.#hasFailed) return undefined;

    const stamps = new Float64Array(new SharedArrayBuffer(count * STAMP_LENGTH * Float64Array.BYTES_PER_ELEMENT));
    const progress = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
    progress[READY_FROM] = count;
    this.#start()?.postMessage({ list, stamps, progress });

    return {
      confirms(folder): boolean {
        const start = starts.get(folder);
        if (start === undefined || start < Atomics.load(progress, READY_FROM)) return false;
        return listingOf(folder).stamps.every((value, index) => value === stamps[start * STAMP_LENGTH + index]);
      },
      stop: () => void Atomics.store(progress, IS_OVER, 1),
    };
  }

  /** Ends the thread. The next scan of a large tree starts another. */
  close(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }

  #start(): Worker | undefined {
    if (this.#worker) return this.#worker;

    try {
      // It is slow to import, and a small folder has no use for it.
      const { Worker } = process.getBuiltinModule('node:worker_threads');
      // The process's own flags and preloaded modules are not for this thread.
      this.#worker = new Worker(THREAD_SOURCE, { eval: true, execArgv: [], env: {} });
      this.#worker.on('error', (error) => this.#giveUp(error)).unref();
    } catch (error) {
      this.#giveUp(error);
    }
    return this.#worker;
  }

  #giveUp(error: unknown): void {
    this.#hasFailed = true;
    process.emitWarning(`Snapshots will take longer, because their second thread failed: ${messageOf(error)}`);
  }
}
