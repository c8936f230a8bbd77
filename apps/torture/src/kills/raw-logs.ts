import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entrySchema, type TEntry, type TEntryOf } from '@holdfast/interface/log';
import { z } from 'zod';

const lineSchema = z.object({ data: z.object({ id: z.string(), entries: z.array(entrySchema) }) });

/** A session's log, read without the store. */
export class RawLog {
  readonly commitIds: ReadonlySet<string>;
  readonly isTorn: boolean;
  readonly #entries: TEntry[];

  constructor(path: string) {
    const [_header, ...lines] = readFileSync(path, 'utf8').split('\n');
    this.isTorn = lines.pop() !== '';

    const commits = lines.map((line) => lineSchema.parse(JSON.parse(line)).data);
    this.commitIds = new Set(commits.map(({ id }) => id));
    this.#entries = commits.flatMap(({ entries }) => entries);
  }

  all<TType extends TEntry['type']>(type: TType): TEntryOf<TType>[] {
    return this.#entries.filter((entry): entry is TEntryOf<TType> => entry.type === type);
  }

  /** The stop reason or error code of each end that a turn has. */
  outcomesOf(turnId: string): string[] {
    return this.all('turn_end')
      .filter((end) => end.turnId === turnId)
      .map(({ outcome }) => {
        if (outcome.status === 'finished') return outcome.stopReason;
        return outcome.status === 'failed' ? outcome.error.code : outcome.reason;
      });
  }

  unfinishedTurns(): string[] {
    return this.all('turn_queued').flatMap(({ turnId }) => (this.outcomesOf(turnId).length === 0 ? [turnId] : []));
  }

  waitsForPerson(): boolean {
    return this.all('permission_request').length > this.all('prompt_resolved').length;
  }
}

/** The names of a store's session folders. */
export function sessionFolders(folder: string): string[] {
  const sessions = join(folder, 'sessions');
  return existsSync(sessions) ? readdirSync(sessions) : [];
}

/** Every log in a store, by session id. */
export function readRawLogs(folder: string): Map<string, RawLog> {
  return new Map(
    sessionFolders(folder).flatMap((sessionId) => {
      const path = join(folder, 'sessions', sessionId, 'log.jsonl');
      return existsSync(path) ? [[sessionId, new RawLog(path)]] : [];
    }),
  );
}
