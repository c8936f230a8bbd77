import { readFileSync } from 'node:fs';
import { entriesOf, entrySchema, type TEntry } from '@holdfast/interface/log';
import { type ISessionHeader, loadFailureError, sessionHeaderSchema } from '@holdfast/interface/session';
import type { NodeSessionStore } from '@holdfast/store-file';
import { z } from 'zod';
import type { World } from './world.js';

const headerLineSchema = z.object({ data: sessionHeaderSchema });
const commitLineSchema = z.object({ data: z.object({ entries: z.array(entrySchema) }) });

/** All of a session's log, read from its first line. */
export interface ILog {
  sessionId: string;
  header: ISessionHeader;
  entries: TEntry[];
}

/** The entries of one type. */
export function entriesIn<TType extends TEntry['type']>(log: ILog, type: TType): Extract<TEntry, { type: TType }>[] {
  return log.entries.filter((entry): entry is Extract<TEntry, { type: TType }> => entry.type === type);
}

async function requireWhole(store: NodeSessionStore, sessionId: string): Promise<void> {
  const outcome = await store.load(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

  const { snapshot, commits } = outcome.record;
  for await (const commit of snapshot ? store.readCommits(sessionId) : commits) entriesOf(sessionId, commit);
}

/** A last line that lacks only its newline is a commit. No shorter part of a line is JSON. */
function isWhole(line: string): boolean {
  try {
    return JSON.parse(line) !== undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

function parseLog({ disk }: World, sessionId: string): ILog {
  const lines = readFileSync(disk.logOf(sessionId), 'utf8').split('\n');
  const wholeLines = isWhole(lines.at(-1) ?? '') ? lines : lines.slice(0, -1);
  const [header, ...commits] = wholeLines.map((line): unknown => JSON.parse(line));

  return {
    sessionId,
    header: headerLineSchema.parse(header).data,
    entries: commits.flatMap((commit) => commitLineSchema.parse(commit).data.entries),
  };
}

/** Parses every log without the store, which is under test. Throws `session_corrupt` if the store refuses one. */
export async function readLogs(world: World): Promise<ILog[]> {
  const sessionIds = world.disk.sessionIds();

  await world.withStore((store) => Promise.all(sessionIds.map((sessionId) => requireWhole(store, sessionId))));
  return sessionIds.map((sessionId) => parseLog(world, sessionId));
}
