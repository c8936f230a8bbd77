import { createError, messageOf } from '@holdfast/interface/session';
import { z } from 'zod';
import type { Sql } from './sql.js';

/** The table that marks a database as Holdfast's. A Durable Object allows no pragma that could. */
export const VERSION_TABLE = 'holdfast_version';

/** Texts of users are JSON or bytes, since SQLite's libraries cut or change U+0000 and half a surrogate pair. */
const FIRST_VERSION = [
  `CREATE TABLE ${VERSION_TABLE} (version INTEGER NOT NULL) STRICT`,
  `INSERT INTO ${VERSION_TABLE} VALUES (0)`,

  // A session has one current log. A draft is still being filled, and a kept log was replaced by a repair.
  `CREATE TABLE holdfast_logs (
    log_id INTEGER PRIMARY KEY AUTOINCREMENT,
    session_id TEXT NOT NULL,
    role TEXT NOT NULL CHECK (role IN ('current', 'draft', 'kept')),
    holder TEXT,
    epoch INTEGER NOT NULL DEFAULT 1,
    hand_off TEXT,
    next_seq INTEGER NOT NULL DEFAULT 1,
    last_commit TEXT,
    updated_at REAL NOT NULL,
    wake_at REAL,
    status TEXT,
    owner TEXT NOT NULL,
    parent_id TEXT,
    cwd TEXT,
    summary TEXT NOT NULL,
    header BLOB NOT NULL
  ) STRICT`,
  `CREATE INDEX holdfast_logs_by_session ON holdfast_logs (session_id, role)`,
  `CREATE INDEX holdfast_logs_by_time ON holdfast_logs (role, updated_at DESC, session_id)`,
  `CREATE INDEX holdfast_logs_by_owner ON holdfast_logs (role, owner, updated_at DESC, session_id)`,
  `CREATE INDEX holdfast_logs_by_parent ON holdfast_logs (role, parent_id, updated_at DESC, session_id)
   WHERE parent_id IS NOT NULL`,
  `CREATE INDEX holdfast_logs_by_wake ON holdfast_logs (wake_at) WHERE wake_at IS NOT NULL`,

  `CREATE TABLE holdfast_commits (
    log_id INTEGER NOT NULL, seq INTEGER NOT NULL, part INTEGER NOT NULL, next_seq INTEGER NOT NULL, bytes BLOB NOT NULL,
    PRIMARY KEY (log_id, seq, part)
  ) STRICT`,
  `CREATE TABLE holdfast_keys (
    log_id INTEGER NOT NULL, digest TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (log_id, digest)
  ) STRICT, WITHOUT ROWID`,
  `CREATE TABLE holdfast_snapshots (
    log_id INTEGER NOT NULL, part INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (log_id, part)
  ) STRICT`,

  `CREATE TABLE holdfast_blobs (
    hash TEXT NOT NULL, part INTEGER NOT NULL, bytes BLOB NOT NULL, PRIMARY KEY (hash, part)
  ) STRICT`,
  `CREATE TABLE holdfast_blob_references (
    log_id INTEGER NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (log_id, hash)
  ) STRICT, WITHOUT ROWID`,
  `CREATE INDEX holdfast_blob_references_by_hash ON holdfast_blob_references (hash)`,

  // The words come ready made, and this tokenizer only splits them at the spaces.
  `CREATE VIRTUAL TABLE holdfast_words USING fts5 (words, tokenize = ascii, detail = none, columnsize = 0)`,
  `INSERT INTO holdfast_words (holdfast_words, rank) VALUES ('secure-delete', 1)`,
  // Removing a row goes through a page for each of its words, and a common word fills pages of the usual 4 KB.
  `INSERT INTO holdfast_words (holdfast_words, rank) VALUES ('pgsz', 256)`,
  `CREATE TABLE holdfast_word_rows (row_id INTEGER PRIMARY KEY, log_id INTEGER NOT NULL) STRICT`,
  `CREATE INDEX holdfast_word_rows_by_log ON holdfast_word_rows (log_id)`,
];

/** The statements that lead to each version. A step that was released is never changed. */
const MIGRATIONS = [FIRST_VERSION];

/** Gives the version of tables that exist, and refuses a newer one. */
export function readKnownVersion(sql: Sql, name: string): number {
  const { version } = sql.one(z.object({ version: z.int() }), `SELECT version FROM ${VERSION_TABLE}`);
  if (version <= MIGRATIONS.length) return version;

  const found = `The tables in ${name} are at version ${version}, which is newer than this code's ${MIGRATIONS.length}`;
  throw createError('session_unsupported', `${found}. Upgrade Holdfast to use them.`, { details: { version } });
}

/** Whether {@link readKnownVersion} failed because there are no tables. */
export function lacksTables(error: unknown): boolean {
  return messageOf(error).includes(`no such table: ${VERSION_TABLE}`);
}

function hasTables(sql: Sql): boolean {
  return sql.exists('SELECT 1 FROM sqlite_master WHERE name = ?', VERSION_TABLE);
}

/** The statements that this database has not had yet. */
export function pendingMigrations(sql: Sql, name: string): string[] {
  return MIGRATIONS.slice(hasTables(sql) ? readKnownVersion(sql, name) : 0).flat();
}

export function migrate(sql: Sql, name: string): void {
  for (const statement of pendingMigrations(sql, name)) sql.run(statement);
  sql.run(`UPDATE ${VERSION_TABLE} SET version = ?`, MIGRATIONS.length);
}
