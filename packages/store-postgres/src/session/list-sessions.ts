import {
  assertSessionId,
  type ISessionListing,
  type ISessionListingPage,
  type ISessionQuery,
  parseArgument,
  sessionIdSchema,
} from '@holdfast/interface/session';
import { blankHeader, type ICommitRef, sessionQuerySchema } from '@holdfast/interface/store';
import { z } from 'zod';
import type { Database } from '../database/database.js';
import { digestOf, parseJson, searchable } from '../log/encoding.js';
import { type ISessionRow, lastCommitOf, readHeader, SESSION_COLUMNS, sessionRowSchema } from '../log/session-row.js';

const DEFAULT_PAGE_SIZE = 100;

/** Where a session's log ends, and when it next has work. */
export interface ISessionHead {
  /** Left out when the session has no commits. */
  lastCommit?: ICommitRef;
  /** 0 for now, a time, or `null` if it has no work here. */
  wakeAt: number | null;
}

const cursorSchema = z
  .string()
  .regex(/^-?\d+(\.\d+)?(e[+-]\d+)?:[\w.-]+$/, 'must be the nextCursor of an earlier page')
  .transform((cursor) => {
    const [updatedAt, sessionId] = cursor.split(':');
    return { updatedAt: Number(updatedAt), sessionId };
  });

const headRowSchema = sessionRowSchema.pick({
  session_id: true,
  last_seq: true,
  last_commit_id: true,
  wake_at: true,
  hand_off: true,
});

function wakeOf(row: Pick<ISessionRow, 'wake_at' | 'hand_off'>): number | null {
  return row.hand_off === null ? row.wake_at : null;
}

export function listingOf(database: Database, row: ISessionRow): ISessionListing {
  const reading = readHeader(database, row);
  const header =
    reading.status === 'valid' ? reading.header : { ...blankHeader(row.session_id), problem: reading.status };
  const listing: ISessionListing = { ...header, updatedAt: row.updated_at, wakeAt: wakeOf(row) };
  if (reading.status === 'unsupported') listing.formatVersion = reading.formatVersion;

  for (const field of ['name', 'preview', 'cwd'] as const) {
    const column = row[field];
    const text = column === null ? undefined : parseJson(column);
    if (typeof text === 'string') listing[field] = text;
  }

  return listing;
}

function* conditionsOf(query: ISessionQuery, bind: (value: unknown) => string): Generator<string> {
  const { owner, cwd, parentSessionId, metadata = {}, search, wakeBy, cursor } = query;

  yield 'session_id IS NOT NULL';
  if (owner !== undefined) yield `owner_digest = ${bind(digestOf(owner))}`;
  if (cwd !== undefined) yield `cwd_digest = ${bind(digestOf(cwd))}`;
  if (wakeBy !== undefined) yield `wake_at <= ${bind(wakeBy)} AND hand_off IS NULL`;

  if (parentSessionId !== undefined) {
    yield sessionIdSchema.safeParse(parentSessionId).success ? `parent_id = ${bind(parentSessionId)}` : 'false';
  }

  for (const [key, value] of Object.entries(metadata)) {
    if (value === undefined) yield `NOT metadata_key_digests @> ${bind([digestOf(key)])}`;
    else yield `metadata_digests @> ${bind([digestOf([key, value])])}`;
  }

  if (search) {
    const text = bind(searchable(search));
    yield `(strpos(name_search, ${text}) > 0 OR strpos(preview_search, ${text}) > 0)`;
  }

  if (cursor !== undefined) {
    const { updatedAt, sessionId } = parseArgument(cursorSchema, cursor, 'cursor');
    const time = bind(updatedAt);
    yield `updated_at <= ${time} AND (updated_at < ${time} OR session_id > ${bind(sessionId)})`;
  }
}

export async function listSessions(database: Database, query: ISessionQuery): Promise<ISessionListingPage> {
  const { limit = DEFAULT_PAGE_SIZE, ...filters } = parseArgument(sessionQuerySchema, query, 'session query');
  const values: unknown[] = [];
  const conditions = [...conditionsOf(filters, (value) => `$${values.push(value)}`)];

  const rows = await database.select(
    sessionRowSchema,
    `SELECT ${SESSION_COLUMNS} FROM ${database.table('sessions')} WHERE ${conditions.join(' AND ')}
     ORDER BY updated_at DESC, session_id LIMIT ${limit + 1}`,
    values,
  );

  const sessions = rows.slice(0, limit).map((row) => listingOf(database, row));
  const last = rows.length > limit ? sessions.at(-1) : undefined;
  return last ? { sessions, nextCursor: `${last.updatedAt}:${last.sessionId}` } : { sessions };
}

export async function readHeads(database: Database, sessionIds: readonly string[]): Promise<Map<string, ISessionHead>> {
  for (const sessionId of sessionIds) assertSessionId(sessionId);

  const rows = await database.select(
    headRowSchema,
    `SELECT ${Object.keys(headRowSchema.shape).join(', ')} FROM ${database.table('sessions')} WHERE session_id = ANY ($1)`,
    [sessionIds],
  );

  return new Map(
    rows.map((row) => {
      const lastCommit = lastCommitOf(row);
      return [row.session_id, { ...(lastCommit && { lastCommit }), wakeAt: wakeOf(row) }];
    }),
  );
}
