import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { warn } from './failures.js';
import { openToOverwrite } from './files.js';
import type { SessionFolder } from './session-folder.js';

/** A file, with the size that it had when it was last asked for. */
export interface IOpenFile {
  descriptor: number;
  size: number;
}

/** A session's appends come in runs, so the process keeps the files of its last one open. */
let kept: AppendFiles | undefined;

/** The two files that an append writes: the log, and the note of its end. */
export class AppendFiles {
  readonly #open = new Map<string, { descriptor: number; inode?: number }>();

  private constructor(private readonly folder: SessionFolder) {}

  /** Gives a writer's files, which nobody else closes until it has called `keep`. */
  static take(folder: SessionFolder): AppendFiles {
    if (kept?.folder !== folder) return new AppendFiles(folder);

    const files = kept;
    kept = undefined;
    return files;
  }

  openLog(): IOpenFile {
    return this.#fileAt(this.folder.log, (path) => openSync(path, 'r+'));
  }

  openEndIndex(): IOpenFile {
    return this.#fileAt(this.folder.endIndex, openToOverwrite);
  }

  keep(): void {
    kept?.close();
    kept = this;
  }

  close(): void {
    for (const path of this.#open.keys()) this.#closeFile(path);
  }

  /** The file that has this name now. One that was kept may have been deleted or replaced since. */
  #fileAt(path: string, open: (path: string) => number): IOpenFile {
    const known = this.#open.get(path);
    const named = known && statSync(path, { throwIfNoEntry: false });
    if (named && named.ino === known.inode) return { descriptor: known.descriptor, size: named.size };

    this.#closeFile(path);
    const descriptor = open(path);
    this.#open.set(path, { descriptor });

    const { ino, size } = fstatSync(descriptor);
    this.#open.set(path, { descriptor, inode: ino });
    return { descriptor, size };
  }

  #closeFile(path: string): void {
    const file = this.#open.get(path);
    this.#open.delete(path);

    try {
      if (file) closeSync(file.descriptor);
    } catch (error) {
      warn(this.folder.store, `close a file of session "${this.folder.sessionId}"`, error, 'Check the disk.');
    }
  }
}
