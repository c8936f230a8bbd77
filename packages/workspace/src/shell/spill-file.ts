import { randomUUID } from 'node:crypto';
import { appendFileSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '@holdfast/interface/session';

const KEPT_FILES = 20;
const KEPT_MS = 24 * 60 * 60 * 1000;
const SPILL_NAME = /^holdfast-output-[\da-f-]{36}\.log$/;

/** Removes this user's old spill files, whichever process left them. A session may outlive the one that did. */
function removeExpired(folder: string): void {
  for (const name of readdirSync(folder).filter((candidate) => SPILL_NAME.test(candidate))) {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.uid !== process.getuid?.()) continue;

    if (Date.now() - stats.mtimeMs > KEPT_MS) rmSync(path, { force: true });
  }
}

/** A private file for the start of a long output. A failure to write it is described, and stops no command. */
export class SpillFile {
  #size = 0;
  #isCut = false;
  #failure: string | undefined;

  constructor(
    private readonly path: string,
    private readonly maxBytes: number,
    /** An older file that makes way for this one. */
    private readonly replaces: string | undefined,
  ) {}

  /** Writes synchronously, so that a fast command waits for the disk instead of filling memory. */
  append(text: string): void {
    if (this.#isCut || this.#failure !== undefined) return;

    const bytes = Buffer.from(text);
    const kept = bytes.subarray(0, this.maxBytes - this.#size);

    try {
      if (this.#size === 0) this.#prepare();
      appendFileSync(this.path, kept, { mode: 0o600 });
    } catch (error) {
      this.#failure = messageOf(error);
    }

    this.#size += kept.length;
    this.#isCut = kept.length < bytes.length;
  }

  /** Says where the output is. */
  describe(): string {
    if (this.#failure !== undefined) return `The output could not be saved: ${this.#failure}`;
    return `${this.#isCut ? `The first ${this.#size} bytes are` : 'The whole output is'} in ${this.path}`;
  }

  #prepare(): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    removeExpired(dirname(this.path));
    if (this.replaces !== undefined) rmSync(this.replaces, { force: true });
  }
}

/** Makes spill files in a folder, and keeps only the latest of those that it made. */
export function spillFilesIn(folder: string, maxBytes: number): () => SpillFile {
  const paths: string[] = [];

  return () => {
    const path = join(folder, `holdfast-output-${randomUUID()}.log`);
    paths.push(path);
    return new SpillFile(path, maxBytes, paths.length > KEPT_FILES ? paths.shift() : undefined);
  };
}
