import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { hashBlob } from '@holdfast/interface/store';
import { describe, expect, it } from 'vitest';
import { NodeSessionStore } from './index.js';
import {
  collect,
  commitAt,
  commitsUpTo,
  contentsOf,
  editLines,
  filesUnder,
  headerOf,
  lineOf,
  open,
  seed,
  snapshotAt,
  temporaryStore,
} from './store.fixture.js';

const KEY = Buffer.alloc(32, 1);
const OTHER_KEY = Buffer.alloc(32, 2);

function encryptedStore() {
  const place = temporaryStore();
  const withKey = (key) => new NodeSessionStore(place.root, { durability: 'process', key });
  return { ...place, withKey, store: withKey(KEY) };
}

const flip = (line) => `${line.slice(0, 70)}${line[70] === 'A' ? 'B' : 'A'}${line.slice(71)}`;
const withNewChecksum = (line) => lineOf(JSON.parse(line).data);
const messagesIn = async (store) =>
  (await collect(store.readCommits('a'))).flatMap(({ entries }) => entries.map((entry) => entry.message ?? entry.type));

describe('with a key', () => {
  for (const { name, run } of storeConformanceCases(() => encryptedStore().store)) it(name, run);
});

it('shows no content or hash of content in any file or name, and shares no blob between sessions', async () => {
  const { store, root, file } = encryptedStore();
  const bytes = Buffer.from('a secret picture');
  const hash = await hashBlob(bytes);

  for (const sessionId of ['a', 'b']) {
    await seed(store, commitsUpTo(50, 'a secret note'), { ...headerOf(sessionId), metadata: { secret: 1 } });
    const { writer } = await open(store, sessionId);
    const commit = commitAt(51, { blobs: [hash], summary: { preview: 'a secret preview' } });
    await writer.append({ commit, blobs: new Map([[hash, bytes]]) });
    await writer.saveSnapshot({ ...snapshotAt(51), state: 'a secret state' });
    await writer.close();
  }

  expect(Object.entries(contentsOf(root)).join()).not.toMatch(new RegExp(`secret|/project|key-1|${hash}`));
  expect(filesUnder(join(root, 'blobs')).filter((path) => path.endsWith('data'))).toHaveLength(2);

  const table = readFileSync(filesUnder(file('index')).find((path) => path.endsWith('.keys')));
  expect(table.includes(Buffer.from(Uint32Array.of(crc32('key:key-1')).buffer))).toBe(false);

  expect(await store.findCommit('a', 'key-1')).toMatchObject({ seq: 1 });
  expect((await store.list({ search: 'secret preview' })).sessions).toHaveLength(2);
  expect((await store.load('a')).record.snapshot.state).toBe('a secret state');

  await store.delete('a');
  expect(filesUnder(join(root, 'blobs'))).toHaveLength(2);
  expect(Buffer.from(await store.getBlob('b', hash))).toEqual(bytes);
});

describe.each([
  ['a wrong key', KEY, OTHER_KEY, 'encrypted'],
  ['no key', KEY, undefined, 'encrypted'],
  ['a key, on a plain session', undefined, KEY, 'unencrypted'],
])('%s', (_name, rightKey, key, reason) => {
  const damages = {
    'a sound log': (lines) => lines,
    'a damaged header': ([header, ...rest]) => [flip(header), ...rest],
    'a lost header': (lines) => lines.slice(1),
    'CRLF and a BOM': (lines) => lines.map((line, index) => `${index ? '' : '\uFEFF'}${line}\r`),
    ...(rightKey && { 'damage in every line': (lines) => lines.map(flip) }),
  };

  it.each(Object.keys(damages))('gives locked for %s, and changes nothing', async (damage) => {
    const { withKey, root, log } = encryptedStore();
    await seed(withKey(rightKey), commitsUpTo(3));
    editLines(log, damages[damage]);
    const before = contentsOf(root);
    const store = withKey(key);

    expect(await store.load('a')).toEqual({ status: 'locked', reason });
    expect(await store.open('a')).toEqual({ status: 'locked', reason });
    expect((await store.list()).sessions).toMatchObject([{ sessionId: 'a', problem: 'locked' }]);
    for (const member of ['verify', 'repair', 'delete', 'findCommit', 'getBlob', 'getHandOff']) {
      await expect(store[member]('a', 'key-1')).rejects.toMatchObject({ code: 'session_locked' });
    }
    await expect(store.create(headerOf())).rejects.toMatchObject({ code: 'session_exists' });
    expect(contentsOf(root)).toEqual(before);
  });
});

it.each([
  ['was changed and given a new checksum', (line) => withNewChecksum(flip(line))],
  ['is in plain text', () => lineOf(commitAt(2))],
  ['is from another session', (_line, other) => other],
])('refuses a line that %s, and repairs around it', async (_name, replace) => {
  const { store, root, log } = encryptedStore();
  await seed(store, commitsUpTo(3));
  await seed(store, commitsUpTo(3), headerOf('b'));
  const other = readFileSync(join(root, 'sessions', 'b', 'log.jsonl'), 'utf8').split('\n')[2];
  editLines(log, (lines) => lines.with(2, replace(lines[2], other)));

  const damage = { location: `${log} line 3`, problem: 'the line fails authentication' };
  expect(await store.load('a')).toEqual({ status: 'corrupt', ...damage });
  expect((await store.verify('a')).problems).toEqual([{ part: 'log', ...damage }]);

  await store.repair('a');
  expect(await messagesIn(store)).toEqual(['note 1', 'gap', 'note 3']);
  expect(Object.values(contentsOf(root)).join()).not.toContain('note 3');
});

it.each([
  ['swapped lines', ([header, first, second]) => [header, second, first]],
  ['joined lines', (lines) => [lines.join('')]],
  ['a damaged header', ([header, ...rest]) => [flip(header), ...rest]],
])('notices %s, and loses nothing in the repair', async (_name, edit) => {
  const { store, log } = encryptedStore();
  await seed(store, commitsUpTo(2));
  editLines(log, edit);
  expect(await store.load('a')).toMatchObject({ status: 'corrupt' });

  await store.repair('a');
  expect(await messagesIn(store)).toEqual(['note 1', 'note 2']);
  expect((await store.load('a')).record.header).toEqual(headerOf());
});

it('ignores a snapshot in plain text, and reports a blob that was put in the place of another', async () => {
  const { store, root, file, log } = encryptedStore();
  const blobs = new Map();
  for (const bytes of [Uint8Array.of(1), Uint8Array.of(2)]) blobs.set(await hashBlob(bytes), bytes);
  await (await store.create(headerOf(), [{ commit: commitAt(1, { blobs: [...blobs.keys()] }), blobs }])).close();

  const [header, line] = readFileSync(log, 'utf8').split('\n');
  const mark = { start: header.length + 1, end: header.length + line.length + 2, sum: crc32(line), nextSeq: 2 };
  writeFileSync(file('snapshot.json'), `${lineOf({ mark, snapshot: snapshotAt(1) })}\n`);
  expect((await store.load('a')).record.snapshot).toBeUndefined();

  const [first, second] = filesUnder(join(root, 'blobs')).filter((path) => path.endsWith('data'));
  copyFileSync(first, second);
  rmSync(file('index'), { recursive: true });
  expect((await store.verify('a')).problems).toMatchObject([{ part: 'blob', location: second }]);
});

it('takes a key as bytes, hexadecimal or base64, and refuses anything else without repeating it', async () => {
  const { store, withKey } = encryptedStore();
  await seed(store, []);

  for (const key of [KEY.toString('hex'), `${KEY.toString('base64')}\n`, KEY.toString('base64url')]) {
    expect(await withKey(key).load('a')).toMatchObject({ status: 'valid' });
  }
  for (const key of ['', 'hunter2', Buffer.alloc(16), null]) {
    expect(() => withKey(key)).toThrow(/^Invalid store options: key: must be 32 random bytes(?!.*hunter2)/);
  }
});
