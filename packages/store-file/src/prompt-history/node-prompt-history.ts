import { appendFileSync, closeSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  type IPromptHistoryEntry,
  type IPromptHistoryQuery,
  type IPromptHistorySource,
  parseArgument,
} from '@holdfast/interface/session';
import { promptHistoryEntrySchema } from '@holdfast/interface/store';
import { z } from 'zod';
import { deviceError, ifPresent, isSystemError } from '../disk/failures.js';
import { keepTrying, tryLockFile } from '../disk/file-lock.js';
import { makeFolder, OWNER_ONLY_FILE, replaceFile } from '../disk/files.js';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_ENTRY_BYTES = 64 * 1024;

const querySchema = z.strictObject({ cwd: z.string().optional(), limit: z.int().nonnegative().optional() });

function parseLine(line: string): IPromptHistoryEntry | undefined {
  try {
    return promptHistoryEntrySchema.safeParse(JSON.parse(line)).data;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * Prompt history in one file of JSON lines, which several processes can share and only its owner can read. At 1 MiB
 * the older half is dropped. Blank entries and those over 64 KiB are not kept, and a torn line is passed over.
 */
export class NodePromptHistory implements IPromptHistorySource {
  readonly #path: string;

  constructor(path: string) {
    this.#path = resolve(parseArgument(z.string().min(1), path, 'path of the prompt history'));
  }

  async append(entry: IPromptHistoryEntry): Promise<void> {
    // The line break comes first, so that a torn line never runs into the next entry.
    const line = `\n${JSON.stringify(parseArgument(promptHistoryEntrySchema, entry, 'prompt history entry'))}`;
    if (entry.text.trim() === '' || Buffer.byteLength(line) > MAX_ENTRY_BYTES) return;

    try {
      await this.#whileLocked(() => {
        appendFileSync(this.#path, line, { mode: OWNER_ONLY_FILE });
        if (statSync(this.#path).size > MAX_FILE_BYTES) this.#dropOlderHalf();
      });
    } catch (error) {
      throw isSystemError(error) ? deviceError(`write to ${this.#path}`, error) : error;
    }
  }

  async read(query: IPromptHistoryQuery = {}): Promise<IPromptHistoryEntry[]> {
    const { cwd, limit } = parseArgument(querySchema, query, 'prompt history query');
    const newest = new Map<string, IPromptHistoryEntry>();

    for (const line of this.#readLines().reverse()) {
      if (newest.size === limit) break;

      const entry = parseLine(line);
      if (entry && !newest.has(entry.text) && (cwd === undefined || entry.cwd === cwd)) newest.set(entry.text, entry);
    }
    return [...newest.values()];
  }

  #readLines(): string[] {
    try {
      return ifPresent(() => readFileSync(this.#path, 'utf8').split('\n')) ?? [];
    } catch (error) {
      throw deviceError(`read ${this.#path}`, error);
    }
  }

  async #whileLocked(change: () => void): Promise<void> {
    await makeFolder(dirname(this.#path), 'process');
    const lock = await keepTrying(() => tryLockFile(`${this.#path}.lock`));
    if (lock === undefined) throw deviceError(`write to ${this.#path}`, 'another process keeps it locked');

    try {
      change();
    } finally {
      closeSync(lock);
    }
  }

  #dropOlderHalf(): void {
    const newer = readFileSync(this.#path).subarray(-MAX_FILE_BYTES / 2);
    replaceFile(this.#path, newer.subarray(newer.indexOf('\n')));
  }
}
