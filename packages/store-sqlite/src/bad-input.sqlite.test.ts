import { chmodSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { headerOf, LIBRARIES, saying, seed, startChild, temporaryFile, temporaryStore } from './store.fixture.js';

const NOBODY = 65534;

const refusal = (code, message) => ({ code, message: expect.stringMatching(message) });

/** The index of a write-ahead log is shared memory, which every reader writes to. */
function contentsBeside(file) {
  const names = readdirSync(dirname(file)).filter((name) => !name.endsWith('-shm'));
  return names.map((name) => [name, readFileSync(join(dirname(file), name), 'base64')]);
}

function runIn(file, script) {
  const database = new Database(file);
  database.exec(script);
  database.close();
}

const crashIn = (journal) => async (file) => (await startChild({ job: 'dieAsAnotherProgram', file, journal })).exited;

const FOREIGN_FILES = {
  'one byte': [(file) => writeFileSync(file, 'x'), /not a SQLite database/],
  'a long text': [(file) => writeFileSync(file, 'Dear diary. '.repeat(1000)), /not a SQLite database/],
  'a database with tables': [(file) => runIn(file, 'CREATE TABLE notes (note)'), /another program/],
  'a database with a write-ahead log': [
    (file) => runIn(file, 'PRAGMA journal_mode = WAL; CREATE TABLE notes (note)'),
    /another program/,
  ],
  'a database that only has an id': [(file) => runIn(file, 'PRAGMA application_id = 7'), /another program/],
  'a crashed database with a write-ahead log': [crashIn('WAL'), /another program/],
  'a crashed database with a rollback journal': [crashIn('DELETE'), /another program/],
};

describe.each(LIBRARIES)('on %s', (library) => {
  it.each(Object.keys(FOREIGN_FILES))('leaves %s as it is', async (kind) => {
    const [make, message] = FOREIGN_FILES[kind];
    const { store, file } = temporaryStore({ library });
    await make(file);
    const before = contentsBeside(file);

    await expect(store.create(headerOf('a'))).rejects.toMatchObject(refusal('invalid_argument', message));
    await expect(store.load('a')).rejects.toMatchObject({ code: 'invalid_argument' });
    await store.close();
    expect(contentsBeside(file)).toEqual(before);
  });

  it('refuses a folder', async () => {
    const { store, file } = temporaryStore({ library });
    mkdirSync(file);

    await expect(store.ready()).rejects.toMatchObject(refusal('invalid_argument', /is a folder/));
  });

  it('refuses a hard link, by which it would not see the writers of the other name', async () => {
    const first = temporaryStore({ library });
    const writer = await first.store.create(headerOf('a'));
    linkSync(first.file, `${first.file}.link`);

    const { store } = temporaryStore({ file: `${first.file}.link`, library });
    await expect(store.create(headerOf('a'))).rejects.toMatchObject(refusal('invalid_argument', /hard link/));

    await writer.append({ commit: saying(1) });
    expect(await first.store.verify('a')).toMatchObject({ commits: 1, problems: [] });
  });

  it('refuses newer tables, also if it was already running, and leaves them as they are', async () => {
    const { store, file, sql } = temporaryStore({ library });
    const writer = await store.create(headerOf('a'));
    sql('UPDATE holdfast_version SET version = 99');

    const newer = refusal('session_unsupported', /version 99.*Upgrade/);
    await expect(writer.append({ commit: saying(1) })).rejects.toMatchObject(newer);
    await store.close();

    const before = readFileSync(file);
    const later = temporaryStore({ file, library }).store;
    await expect(later.open('a')).rejects.toMatchObject(newer);
    await later.close();
    expect(readFileSync(file).equals(before)).toBe(true);
  });

  it('waits for a busy database without blocking, and reads meanwhile', async () => {
    const { store, file } = temporaryStore({ library });
    const writer = await store.create(headerOf('a'));
    const other = temporaryStore({ file, library });
    const commit = vi.fn(() => other.sql('COMMIT'));

    other.sql('BEGIN IMMEDIATE');
    const appending = writer.append({ commit: saying(1) }).then(() => commit.mock.calls.length);
    expect(await store.verify('a')).toMatchObject({ commits: 0 });
    setImmediate(commit);

    expect(await appending).toBe(1);
  });

  it('gives up on one that stays busy, and lets go of the session by itself afterwards', async () => {
    const { store, file } = temporaryStore({ library, busyMs: 0 });
    const writer = await store.create(headerOf('a'));
    const other = temporaryStore({ file, library });
    const busy = refusal('store_failed', /locked.*Another connection/);

    other.sql('BEGIN IMMEDIATE');
    await expect(writer.append({ commit: saying(1) })).rejects.toMatchObject(busy);
    await expect(writer.close()).rejects.toMatchObject(busy);
    other.sql('COMMIT');

    await expect.poll(async () => (await other.store.open('a')).status, { timeout: 30_000 }).toBe('valid');
    expect(await store.verify('a')).toMatchObject({ commits: 0, problems: [] });
  });

  it('stores nothing while it is full, and goes on when there is room', async () => {
    const { store, sql } = temporaryStore({ library });
    const writer = await store.create(headerOf('a'), [{ commit: saying(1) }]);
    const large = saying(2, 'x'.repeat(3_000_000));

    sql('PRAGMA max_page_count = 400');
    await expect(writer.append({ commit: large })).rejects.toMatchObject(
      refusal('store_failed', /full.*Free some space/),
    );
    await writer.close();
    expect(await store.verify('a')).toMatchObject({ commits: 1, problems: [] });

    sql('PRAGMA max_page_count = 100000');
    await (await store.open('a')).writer.append({ commit: large });
    expect(await store.verify('a')).toMatchObject({ commits: 2, problems: [] });
  });

  it('is not writable from a failed change until there is room, even if a small change still fits', async () => {
    const { store, sql } = temporaryStore({ library });
    await seed(store, 'a');
    sql('PRAGMA max_page_count = 100');
    await expect(store.create(headerOf('a'))).rejects.toMatchObject({ code: 'session_exists' });
    await store.checkWritable();

    const full = refusal('store_failed', /full/);
    await expect(seed(store, 'b', [saying(1, 'x'.repeat(500_000))])).rejects.toMatchObject(full);
    await seed(store, 'c');
    await expect(store.checkWritable()).rejects.toMatchObject(full);

    sql('PRAGMA max_page_count = 100000');
    await store.checkWritable();
    expect(sql('SELECT hash FROM holdfast_blobs')).toEqual([]);
  });

  it('reads a read-only file, and says why it cannot write', async () => {
    const { store, file } = temporaryStore({ library });
    await seed(store, 'a', [saying(1)]);
    await store.close();
    rmSync(`${file}-locks`, { recursive: true });
    chmodSync(dirname(file), 0o777);
    chmodSync(file, 0o444);

    // Permissions do not bind root.
    const { said } = await startChild({ job: 'readThenOpen', file, library, uid: process.getuid() === 0 && NOBODY });
    expect(said).toEqual(['valid', refusal('store_failed', /readonly.*writable/)]);
  });

  it.each(['', '-wal'])('acknowledges nothing once sessions.db%s has been deleted', async (suffix) => {
    const { store, file } = temporaryStore({ library });
    const writer = await store.create(headerOf('a'));
    rmSync(file + suffix);

    await expect(writer.append({ commit: saying(1) })).rejects.toMatchObject(
      refusal('store_failed', /deleted.*Restart/),
    );
  });

  it('says that a file is damaged, and never that its sessions are missing', async () => {
    const { store, file } = temporaryStore({ library });
    await seed(store, 'a', [saying(1)]);
    await store.close();
    writeFileSync(file, readFileSync(file).fill(0xff, 8192));

    const loading = temporaryStore({ file, library }).store.load('a');
    await expect(loading).rejects.toMatchObject(refusal('store_failed', /damaged.*backup/));
  });

  it.each(['missing', 'empty'])('makes a file that was %s private, and syncs each commit', async (state) => {
    const folder = temporaryFile();
    const { store, file, sql } = temporaryStore({ file: join(folder, 'a.db'), library });
    if (state === 'empty') {
      mkdirSync(folder);
      writeFileSync(file, '', { mode: 0o644 });
    }
    await store.create(headerOf('a'));

    const names = readdirSync(folder, { recursive: true });
    expect(names).toHaveLength(5);
    expect(names.filter((name) => statSync(join(folder, name)).mode & 0o077)).toEqual([]);
    expect(sql('SELECT * FROM pragma_synchronous, pragma_journal_mode')).toEqual([
      { synchronous: 2, journal_mode: 'wal' },
    ]);
  });
});

it('counts the time that SQLite itself waits towards busyMs', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());

  const { store, driver } = temporaryStore({ busyMs: 100 });
  const transaction = vi.spyOn(driver, 'transaction').mockImplementation(() => {
    vi.advanceTimersByTime(10_000);
    throw new Error('locking protocol');
  });

  await expect(store.ready()).rejects.toMatchObject(refusal('store_failed', /Another connection/));
  expect(transaction).toHaveBeenCalledOnce();
});

it('refuses work after it is closed', async () => {
  const { store } = temporaryStore();
  const writer = await store.create(headerOf('a'));
  await store.close();

  await expect(store.list()).rejects.toMatchObject({ code: 'wrong_state' });
  await expect(writer.append({ commit: saying(1) })).rejects.toMatchObject({ code: 'session_closed' });
  await writer.close();
});
