import { closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { warn } from './failures.js';
import { openToOverwrite } from './files.js';
import type { SessionFolder } from './session-folder.js';

/** A session's appends come in runs, so the process keeps the files of its last one open. */
let kept: AppendFiles | undefined;

/** The two files that an append writes: the log, and the note of its end. */
export class AppendFiles {
  #log: { descriptor: number; inode: number } | undefined;
  #endIndex: number | undefined;

  private constructor(private readonly folder: SessionFolder) {}

  /** Gives a writer's files, which nobody else closes until it has called `keep`. */
  static take(folder: SessionFolder): AppendFiles {
    if (kept?.folder !== folder) return new AppendFiles(folder);

    const files = kept;
    kept = undefined;
    return files;
  }

  /** Opens the file that has the log's name now, which need not be the one that was kept. */
  openLog(): { descriptor: number; size: number } {
    if (this.#log) {
      const { ino, size } = statSync(this.folder.log);
      if (ino === this.#log.inode) return { descriptor: this.#log.descriptor, size };
      this.close();
    }

    this.#log = { descriptor: openSync(this.folder.log, 'r+'), inode: 0 };
    const { ino, size } = fstatSync(this.#log.descriptor);
    this.#log.inode = ino;
    return { descriptor: this.#log.descriptor, size };
  }

  openEndIndex(): number {
    this.#endIndex ??= openToOverwrite(this.folder.endIndex);
    return this.#endIndex;
  }

  keep(): void {
    kept?.close();
    kept = this;
  }

  close(): void {
    for (const descriptor of [this.#log?.descriptor, this.#endIndex]) {
      try {
        if (descriptor !== undefined) closeSync(descriptor);
      } catch (error) {
        warn(this.folder.store, `close a file of session "${this.folder.sessionId}"`, error, 'Check the disk.');
      }
    }

    this.#log = undefined;
    this.#endIndex = undefined;
  }
}
