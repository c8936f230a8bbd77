import { appendFileSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import { describe, expect, it } from 'vitest';
import {
  collect,
  commitAt,
  commitsUpTo,
  contentsOf,
  editLines,
  headerOf,
  lineOf,
  open,
  replaceIn,
  seed,
  snapshotAt,
  temporaryStore,
} from './store.fixture.js';

describe('a last line that is cut', () => {
  it('loses only that commit at any byte, keeps its bytes, and takes more', async () => {
    const { store, log, file } = temporaryStore();
    await seed(store, [commitAt(1)]);
    const whole = Buffer.from(`${readFileSync(log)}${lineOf(commitAt(2, {}, 'é😀'))}\n`);
    const start = whole.lastIndexOf('\n', -2) + 1;

    for (let end = start + 1; end < whole.length - 1; end++) {
      writeFileSync(log, whole.subarray(0, end));
      const { writer, tornTail, record } = await open(store);

      expect(tornTail.bytes).toBe(end - start);
      expect(readFileSync(tornTail.keptAt)).toEqual(whole.subarray(start, end));
      await writer.append({ commit: commitAt(2) });
      await writer.close();
      expect(await collect(record.commits)).toEqual(commitsUpTo(1));
      expect(await collect(store.readCommits('a'))).toEqual(commitsUpTo(2));
      rmSync(file('index'), { recursive: true });
    }
  });

  it('loses nothing when only the newline is gone', async () => {
    const { store, log } = temporaryStore();
    await seed(store, commitsUpTo(2));
    writeFileSync(log, readFileSync(log).subarray(0, -1));
    expect(await store.findCommit('a', 'key-2')).toEqual(commitAt(2));

    await (await open(store)).writer.append({ commit: commitAt(3) });
    expect(await collect(store.readCommits('a'))).toEqual(commitsUpTo(3));
  });

  it('is reported by readers and left in place, unless it is an append in flight', async () => {
    const { store, log, root } = temporaryStore();
    const writer = await store.create(headerOf(), [{ commit: commitAt(1) }]);
    appendFileSync(log, lineOf(commitAt(2)).slice(0, 30));

    const beside = await store.load('a');
    expect([beside.tornTail, await collect(beside.record.commits)]).toEqual([undefined, commitsUpTo(1)]);

    await writer.close();
    const before = contentsOf(root);
    expect((await store.load('a')).tornTail).toEqual({ bytes: 30 });
    expect(await store.verify('a')).toEqual({ commits: 1, blobs: 0, problems: [], tornTail: { bytes: 30 } });
    expect(contentsOf(root)).toEqual(before);
  });
});

describe('a changed log', () => {
  it('is corrupt, with the line, whichever byte changes', async () => {
    const { store, log } = temporaryStore();
    await seed(store, commitsUpTo(3));
    const whole = readFileSync(log);

    for (let at = 0, line = 1; at < whole.length; line += Number(whole[at++] === 0x0a)) {
      const damaged = Buffer.from(whole);
      damaged[at] ^= 2;
      writeFileSync(log, damaged);

      const expected = { status: 'corrupt', location: `${log} line ${line}` };
      expect([await store.load('a'), await store.open('a')]).toMatchObject([expected, expected]);
      expect(readFileSync(log).equals(damaged)).toBe(true);
    }
  });

  it('opens from a later snapshot, and is reported once the damaged part is read', async () => {
    const { store, log } = temporaryStore();
    await seed(store, commitsUpTo(40));
    const { writer } = await open(store);
    await writer.saveSnapshot(snapshotAt(40));
    await writer.close();
    replaceIn(log, 'note 20', 'note 2O');

    await open(store);
    const error = { code: 'session_corrupt', message: expect.stringMatching(/line 21.*sessions repair a/) };
    await expect(collect(store.readCommits('a'))).rejects.toMatchObject(error);
    await expect(store.findCommit('a', 'key-20')).rejects.toMatchObject(error);

    for (const { seq } of commitsUpTo(40).toSpliced(19, 1)) {
      expect(await collect(store.readCommits('a', { from: seq, to: seq }))).toEqual([commitAt(seq)]);
    }
  });

  it.each([
    ['empty', (log) => writeFileSync(log, '')],
    ["another session's", (log) => editLines(log, (lines) => lines.with(0, lineOf(headerOf('b'))))],
    ['damaged at its end', (log) => replaceIn(log, 'note 2', 'note two')],
  ])('is listed with a problem, never replaced, and can be deleted when it is %s', async (_name, damage) => {
    const { store, log } = temporaryStore();
    await seed(store, commitsUpTo(2));
    damage(log);

    expect(await store.open('a')).toMatchObject({ status: 'corrupt' });
    expect((await store.list()).sessions).toMatchObject([{ sessionId: 'a', owner: 'owner', problem: 'corrupt' }]);
    await expect(store.create(headerOf())).rejects.toMatchObject({ code: 'session_exists' });

    await store.delete('a');
    expect(await store.load('a')).toEqual({ status: 'missing' });
  });
});

it('leaves a newer format untouched', async () => {
  const { store, log, root, file } = temporaryStore();
  await seed(store, []);
  rmSync(file('lock'));
  writeFileSync(log, `${lineOf({ formatVersion: FORMAT_VERSION + 1, shape: 'unknown' })}\nanything`);
  const before = contentsOf(root);

  const outcome = { status: 'unsupported', formatVersion: FORMAT_VERSION + 1 };
  expect([await store.open('a'), await store.load('a')]).toEqual([outcome, outcome]);
  expect((await store.list()).sessions).toMatchObject([{ problem: 'unsupported', formatVersion: FORMAT_VERSION + 1 }]);
  for (const member of ['verify', 'repair', 'delete']) {
    await expect(store[member]('a')).rejects.toMatchObject({ code: 'session_unsupported' });
  }
  expect(contentsOf(root)).toEqual(before);
});

describe('damage beside the log', () => {
  it('is found by verify, and mended by a repair, when a session has lost its claim on a blob', async () => {
    const { root, store } = temporaryStore();
    const bytes = Buffer.from('a picture');
    const hash = await hashBlob(bytes);
    const write = { commit: commitAt(1, { blobs: [hash] }), blobs: new Map([[hash, bytes]]) };
    await (await store.create(headerOf(), [write])).close();

    const claim = join(root, 'blobs', hash, 'a.ref');
    rmSync(claim);
    expect((await store.verify('a')).problems).toMatchObject([{ part: 'blob', location: claim }]);

    expect(await store.repair('a')).toEqual({ commits: 1, problems: [] });
    expect((await store.verify('a')).problems).toEqual([]);
  });

  it('hides no session when a folder is a link to itself', async () => {
    const { root, store } = temporaryStore();
    await seed(store, []);
    symlinkSync('loop', join(root, 'sessions', 'loop'));

    const { sessions } = await store.list();
    expect(Object.fromEntries(sessions.map(({ sessionId, problem }) => [sessionId, problem]))).toEqual({
      a: undefined,
      loop: 'corrupt',
    });
  });
});
