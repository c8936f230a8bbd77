import { createRequire } from 'node:module';
import { createError, messageOf } from '@holdfast/interface/session';
import { z } from 'zod';
import type { TSqlValue } from '../database/driver.js';

/** A library that opens SQLite files. */
export type TSqliteLibrary = 'node:sqlite' | 'better-sqlite3';

/** In the order in which they are tried. */
export const LIBRARIES: readonly TSqliteLibrary[] = ['node:sqlite', 'better-sqlite3'];

/** Version 13 of better-sqlite3 crashes the process on anything older. */
const FIRST_NODE_FOR_13 = 22;

/**
 * Earlier versions can lose commits or damage the file when one process checkpoints while another commits: see "The WAL-Reset
 * Bug" in https://sqlite.org/wal.html. The fix also went into two older lines.
 */
const FIRST_SAFE_VERSION = '3.51.3';
const BACKPORTS = ['3.44.6', '3.50.7'];

/** A connection of either library. It waits for no lock. */
export interface IConnection {
  query(text: string, values?: TSqlValue[]): unknown[];
  close(): void;
}

export type TConnect = (path: string, access: 'read' | 'write') => IConnection;

interface IStatement {
  /** Only better-sqlite3 has this, and it refuses `all` when it is false. */
  reader?: boolean;
  all(...values: TSqlValue[]): unknown[];
  run(...values: TSqlValue[]): unknown;
}

interface INativeDatabase {
  prepare(text: string): IStatement;
  close(): unknown;
}

type TNativeClass = new (path: string, options: object) => INativeDatabase;

const versionSchema = z.tuple([z.object({ version: z.string() })]);
const classSchema = z.custom<TNativeClass>((value) => typeof value === 'function');

function connectionTo(native: INativeDatabase): IConnection {
  const statements = new Map<string, IStatement>();

  return {
    query(text, values = []): unknown[] {
      const statement = statements.get(text) ?? native.prepare(text);

      // Some pragmas take effect as they are prepared.
      if (!text.startsWith('PRAGMA')) statements.set(text, statement);
      if (statement.reader !== false) return statement.all(...values);

      statement.run(...values);
      return [];
    },
    close: () => void native.close(),
  };
}

function loadNodeSqlite(): TConnect {
  const loaded = z.object({ DatabaseSync: classSchema }).safeParse(process.getBuiltinModule('node:sqlite')).data;
  if (!loaded) throw new Error(`it is not in Node ${process.versions.node}`);

  return (path, access) => connectionTo(new loaded.DatabaseSync(path, { readOnly: access === 'read' }));
}

function loadBetterSqlite3(): TConnect {
  const load = createRequire(import.meta.url);
  const { version } = z.object({ version: z.string() }).parse(load('better-sqlite3/package.json'));

  if (Number.parseInt(version, 10) >= 13 && Number.parseInt(process.versions.node, 10) < FIRST_NODE_FOR_13) {
    throw new Error(`version ${version} needs Node ${FIRST_NODE_FOR_13}`);
  }

  const Native = classSchema.parse(load('better-sqlite3'));
  return (path, access) => connectionTo(new Native(path, { readonly: access === 'read', timeout: 0 }));
}

function isSafeVersion(version: string): boolean {
  const isAtLeast = (other: string): boolean => version.localeCompare(other, 'en', { numeric: true }) >= 0;
  const isInLineOf = (other: string): boolean => version.startsWith(other.replace(/\d+$/, ''));
  return isAtLeast(FIRST_SAFE_VERSION) || BACKPORTS.some((fixed) => isInLineOf(fixed) && isAtLeast(fixed));
}

/** A runtime may use the system's SQLite, so only the library itself can say. Its native code also loads only now. */
function assertSafeVersion(connect: TConnect): void {
  const connection = connect(':memory:', 'write');

  try {
    const [{ version }] = versionSchema.parse(connection.query('SELECT sqlite_version() AS version'));
    if (!isSafeVersion(version))
      throw new Error(`its SQLite ${version} can lose commits, which ${FIRST_SAFE_VERSION} fixed`);
  } finally {
    connection.close();
  }
}

const LOADERS = { 'node:sqlite': loadNodeSqlite, 'better-sqlite3': loadBetterSqlite3 };

/** Loads the first of some libraries that works here, or says what to install. */
export function loadLibrary(libraries: readonly TSqliteLibrary[]): TConnect {
  const reasons: string[] = [];

  for (const library of libraries) {
    try {
      const connect = LOADERS[library]();
      assertSafeVersion(connect);
      return connect;
    } catch (error) {
      reasons.push(`${library}: ${messageOf(error).split('\n')[0]}`);
    }
  }

  const advice = 'Use Node 24.15 or later, which has SQLite built in, or run "npm install better-sqlite3@12".';
  throw createError('capability_unavailable', `No SQLite library could be loaded (${reasons.join('; ')}). ${advice}`);
}
