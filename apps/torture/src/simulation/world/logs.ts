import { entriesOf, type ISessionHeader, loadFailureError, type TEntry } from '@holdfast/interface/session';
import type { NodeSessionStore } from '@holdfast/store-file';
import type { World } from './world.js';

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

async function readLog(store: NodeSessionStore, sessionId: string): Promise<ILog> {
  const outcome = await store.load(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

  const { header, snapshot, commits } = outcome.record;
  const entries: TEntry[] = [];
  for await (const commit of snapshot ? store.readCommits(sessionId) : commits) {
    entries.push(...entriesOf(sessionId, commit));
  }
  return { sessionId, header, entries };
}

/** Reads every log. Throws `session_corrupt` if one is not whole. */
export function readLogs(world: World): Promise<ILog[]> {
  return world.withStore((store) => Promise.all(world.disk.sessionIds().map((id) => readLog(store, id))));
}
