import { closeSync, fstatSync, lstatSync, readSync } from 'node:fs';
import { ifInReach } from '../system-error.js';
import { isBinary, SNIFFED_BYTES } from '../text/encoding.js';
import type { IFileSystem, IFindRequest, IFoundLine, ISearchRequest } from './file-system.js';
import { inHeldFolderSync } from './held-folder.js';
import { openRealFile } from './real-files.js';
import { findFiles, type IOpenFile, searchFiles, someUnreadable } from './ripgrep.js';

/** How many files one run of ripgrep inherits. */
const BATCH_SIZE = 500;

async function* findRealFiles(request: IFindRequest): AsyncGenerator<string> {
  for await (const path of findFiles(request)) {
    if (ifInReach(() => inHeldFolderSync(path, (held) => lstatSync(held)))) yield path;
  }
}

/** If the listing fails part-way, what it has found so far comes before the failure. */
async function* inBatches(paths: AsyncIterable<string>): AsyncGenerator<string[]> {
  const batch: string[] = [];

  try {
    for await (const path of paths) if (batch.push(path) === BATCH_SIZE) yield batch.splice(0);
  } catch (error) {
    yield batch;
    throw error;
  }
  yield batch;
}

/** Ripgrep leaves out a binary file only if it has found that file itself, so we do as it would. */
function isToSearch({ path, descriptor }: IOpenFile, request: ISearchRequest): boolean {
  if (!fstatSync(descriptor).isFile()) return false;

  const start = Buffer.allocUnsafe(SNIFFED_BYTES);
  return path === request.path || !isBinary(start.subarray(0, readSync(descriptor, start, 0, start.length, 0)));
}

/** Returns whether every file could be opened. */
async function* searchBatch(paths: readonly string[], request: ISearchRequest): AsyncGenerator<IFoundLine, boolean> {
  const opened: IOpenFile[] = [];

  try {
    for (const path of paths) {
      const descriptor = ifInReach(() => openRealFile(path));
      if (descriptor !== undefined) opened.push({ path, descriptor });
    }

    const files = opened.filter((file) => isToSearch(file, request));
    if (files.length > 0) yield* searchFiles(request, files);
    return opened.length === paths.length;
  } finally {
    for (const { descriptor } of opened) closeSync(descriptor);
  }
}

/** Every file is opened here, not just those that match, or the results would show whether one outside does. */
async function* searchRealFiles(request: ISearchRequest): AsyncGenerator<IFoundLine> {
  let isWhole = true;

  for await (const paths of inBatches(findFiles(request))) isWhole = (yield* searchBatch(paths, request)) && isWhole;
  if (!isWhole) throw someUnreadable();
}

/**
 * A port's ways to search. Ripgrep opens by name, so a sandboxed command could lead it outside by swapping a symlink in for a
 * folder. Beside a sandbox it therefore only proposes names, and reads what has been opened for it, which is slower.
 */
export function searchesOf(files: IFileSystem, hasSandbox: boolean): Pick<IFileSystem, 'find' | 'search'> {
  const isCareful = hasSandbox && process.platform === 'linux';

  return {
    find: isCareful && files.find === findFiles ? findRealFiles : files.find?.bind(files),
    search: isCareful && files.search === searchFiles ? searchRealFiles : files.search?.bind(files),
  };
}
