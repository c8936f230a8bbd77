import { expect, it, onTestFinished, vi } from 'vitest';
import { durableObjectDriver, SqliteSessionStore } from './index.js';
import { fileDriver } from './node/index.js';

it.each([
  [() => new SqliteSessionStore('sessions.db'), /fileDriver\(path\)/],
  [() => fileDriver(''), /SQLite file/],
  [() => fileDriver(':memory:'), /must name a file/],
  [() => fileDriver('a.db', { library: 'other' }), /library/],
  [() => durableObjectDriver(undefined), /new_sqlite_classes/],
  [() => durableObjectDriver({ storage: {} }), /ctx\.storage/],
])('refuses the wrong arguments of case %#', (make, message) => {
  expect(make).toThrow(expect.objectContaining({ code: 'invalid_argument', message: expect.stringMatching(message) }));
});

it('says what to install on Node 20, and does not load the better-sqlite3 that would crash there', () => {
  const { node } = process.versions;
  const pretend = (value) => void Object.defineProperty(process.versions, 'node', { value });
  onTestFinished(() => pretend(node));
  pretend('20.19.0');

  const builtIn = vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  onTestFinished(() => builtIn.mockRestore());

  const message = expect.stringMatching(/not in Node 20.*needs Node 22.*npm install better-sqlite3@12/);
  expect(() => fileDriver('a.db')).toThrow(expect.objectContaining({ code: 'capability_unavailable', message }));
});

/** Has `node:sqlite` be a library of some version. */
function pretendSqlite(version) {
  class DatabaseSync {
    prepare = () => ({ all: () => [{ version }] });
    close = () => undefined;
  }
  const builtIn = vi.spyOn(process, 'getBuiltinModule').mockReturnValue({ DatabaseSync });
  onTestFinished(() => builtIn.mockRestore());
  return () => fileDriver('a.db', { library: 'node:sqlite' });
}

it.each(['3.9.2', '3.44.5', '3.46.1', '3.50.4', '3.51.2'])('refuses SQLite %s, which can lose commits', (version) => {
  const message = expect.stringMatching(`${version} can lose commits.*Node 24.15`);
  expect(pretendSqlite(version)).toThrow(expect.objectContaining({ code: 'capability_unavailable', message }));
});

it.each(['3.44.6', '3.50.7', '3.51.3', '3.51.10', '3.53.0', '3.100.0'])('takes SQLite %s', (version) => {
  expect(pretendSqlite(version)).not.toThrow();
});
