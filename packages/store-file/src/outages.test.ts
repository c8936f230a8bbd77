import * as mocked from 'node:fs';
import { hashBlob } from '@holdfast/interface/store';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { NodeSessionStore } from './index.js';
import { collect, commitAt, commitsUpTo, filesUnder, headerOf, open, seed, temporaryStore } from './store.fixture.js';

vi.mock('node:fs', { spy: true });
const fs = { ...mocked };
const actual = await vi.importActual('node:fs');

const READING = ['openSync', 'readSync', 'readFileSync', 'readdirSync', 'statSync', 'fstatSync'];
const WRITING = ['openSync', 'writeSync', 'writeFileSync', 'mkdirSync', 'renameSync', 'ftruncateSync'];
const OPENING = ['openSync', 'readFileSync', 'readdirSync', 'writeFileSync'];
const CALLS_BY_ERROR = {
  EMFILE: OPENING,
  ENFILE: OPENING,
  ENOSPC: WRITING,
  EROFS: [...WRITING, 'rmSync'],
  EIO: [...READING, ...WRITING, 'rmSync', 'existsSync'],
};

const systemError = (code) => Object.assign(new Error(`${code}: a failure`), { code, syscall: 'any' });

function mend() {
  for (const name of [...CALLS_BY_ERROR.EIO, 'fdatasync']) vi.mocked(fs[name]).mockReset();
}
afterEach(mend);

/** Fails some kinds of call from the one with this number on, or only that one. Gives whether it was reached. */
function failFrom(number, code, isOnce) {
  let count = 0;

  for (const name of CALLS_BY_ERROR[code]) {
    vi.mocked(fs[name]).mockImplementation((...args) => {
      if (++count < number || (isOnce && count > number)) return actual[name](...args);
      if (name === 'existsSync') return false;
      throw systemError(code);
    });
  }
  return () => count >= number;
}

function breakTruncation() {
  vi.mocked(fs.ftruncateSync).mockImplementation(() => {
    throw systemError('EROFS');
  });
}

const quietly = () => vi.spyOn(process, 'emitWarning').mockImplementation(() => {});

const bytes = Uint8Array.of(1, 2, 3);
const hash = await hashBlob(bytes);
const first = commitAt(1, { blobs: [hash], summary: { wakeAt: 0, status: 'running' } });

async function appendOnce(store) {
  const { status, writer } = await store.open('a');
  await writer?.append({ commit: commitAt(2, { blobs: [hash] }) }).finally(() => writer.close());
  return status;
}

describe.each(Object.keys(CALLS_BY_ERROR))('%s at any call', (code) => {
  it.each([
    ['load', async (store) => (await store.load('a')).status, 'valid'],
    ['readCommits', (store) => collect(store.readCommits('a')), [first]],
    ['findCommit', (store) => store.findCommit('a', 'key-1'), first],
    ['getBlob', (store) => store.getBlob('a', hash), bytes],
    ['verify', async (store) => (await store.verify('a')).problems, []],
    ['list', async (store) => (await store.list({ wakeBy: 0 })).sessions.map(({ problem }) => problem), [undefined]],
    ['open and append', appendOnce, 'valid'],
    ['create', (store) => seed(store, [], headerOf('b')), undefined],
    [
      'create under a taken id',
      (store) => seed(store, []).catch((error) => error.code === 'session_exists' || Promise.reject(error)),
      true,
    ],
  ])('gives the right answer or store_failed from %s, and harms nothing', async (_name, work, expected) => {
    quietly();

    for (const isOnce of [true, false]) {
      for (let number = 1, wasReached = true; wasReached; number++) {
        const { root, store } = temporaryStore();
        await (await store.create(headerOf(), [{ commit: first, blobs: new Map([[hash, bytes]]) }])).close();

        const isReached = failFrom(number, code, isOnce);
        const outcome = await work(store).then(
          (value) => ({ value }),
          (error) => ({ code: error.code }),
        );
        wasReached = isReached();
        mend();

        const allowed = [{ value: expected }, ...(wasReached ? [{ code: 'store_failed' }] : [])];
        expect(allowed, `call ${number}`).toContainEqual(outcome);
        expect((await store.list({ wakeBy: 0 })).sessions).toMatchObject([{ sessionId: 'a' }]);

        const { record, writer } = await open(new NodeSessionStore(root, { durability: 'process' }));
        expect((await collect(record.commits))[0]).toEqual(first);
        await writer.close();
      }
    }
  });
});

/** A device under Linux: a sync stores the bytes written since the last one, and forgets them even if it fails. */
function watchDevice(log) {
  const device = { stored: actual.readFileSync(log), isFailing: false };
  const isLog = (descriptor) => actual.fstatSync(descriptor).ino === actual.statSync(log).ino;
  let dirty = [];

  vi.mocked(fs.writeSync).mockImplementation((descriptor, buffer, offset, length, position) => {
    const start = position ?? actual.fstatSync(descriptor).size;
    const count = actual.writeSync(descriptor, buffer, offset, length, position);
    if (isLog(descriptor)) dirty.push([start, start + count]);
    return count;
  });

  vi.mocked(fs.fdatasync).mockImplementation((descriptor, done) => {
    if (!isLog(descriptor)) return done(null);
    const [ranges, cached] = [dirty, actual.readFileSync(log)];
    dirty = [];
    if (device.isFailing) return done(systemError('EIO'));

    device.stored = Buffer.concat([device.stored], cached.length);
    for (const [start, end] of ranges) cached.copy(device.stored, start, start, end);
    done(null);
  });
  return device;
}

it.each([
  ['can be cut', () => {}, 1],
  ['cannot be cut at first', breakTruncation, 2],
])('gives back no commit whose sync failed unless it has stored it, when the log %s', async (_name, harm, count) => {
  quietly();
  const { root, store, log } = temporaryStore('disk');
  await seed(store, commitsUpTo(1));
  const { writer } = await open(store);
  const device = watchDevice(log);

  device.isFailing = true;
  harm();
  await expect(writer.append({ commit: commitAt(2, {}, 'x'.repeat(20_000)) })).rejects.toMatchObject({
    code: 'store_failed',
  });
  await writer.close();
  await store.list();
  await expect(store.open('a')).rejects.toMatchObject({ code: 'store_failed' });

  device.isFailing = false;
  const { record } = await open(new NodeSessionStore(root));
  expect(await collect(record.commits)).toHaveLength(count);
  expect(device.stored.equals(actual.readFileSync(log))).toBe(true);
});

it('piles up neither torn lines nor warnings while every append stops half-way', async () => {
  const warning = quietly().mockClear();
  const { root, store, log } = temporaryStore();
  await seed(store, commitsUpTo(1));

  for (let attempt = 0; attempt < 50; attempt++) {
    const { writer } = await store.open('a');
    breakTruncation();
    vi.mocked(fs.writeSync).mockImplementationOnce(() => {
      actual.appendFileSync(log, 'x'.repeat(1 + attempt));
      throw systemError('ENOSPC');
    });

    await expect(writer.append({ commit: commitAt(2) })).rejects.toMatchObject({ code: 'store_failed' });
    mend();
    await writer.close();
  }

  await (await open(store)).writer.append({ commit: commitAt(2) });
  expect(filesUnder(root).filter((path) => path.includes('torn-'))).toHaveLength(2);
  expect(warning).toHaveBeenCalledOnce();
});

it.each([
  ['a creation', (store) => seed(store, [], headerOf('b'))],
  ['an append', (_store, writer) => writer.append({ commit: commitAt(2) })],
])('fails its write check from %s that the disk refused, until there is room again', async (_what, change) => {
  const { root, store } = temporaryStore();
  await seed(store, commitsUpTo(1));
  const { writer } = await open(store);
  const files = filesUnder(root);
  vi.mocked(fs.writeSync).mockImplementation(() => {
    throw systemError('ENOSPC');
  });

  await store.checkWritable();
  await expect(change(store, writer)).rejects.toMatchObject({ code: 'store_failed' });
  await expect(store.checkWritable()).rejects.toMatchObject({ code: 'store_failed' });

  mend();
  await store.checkWritable();
  expect(filesUnder(root)).toEqual(files);
});
