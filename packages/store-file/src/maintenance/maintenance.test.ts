import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashBlob } from '@holdfast/interface/store';
import { expect, it } from 'vitest';
import { collect, commitAt, commitsUpTo, editLines, headerOf, open, seed, temporaryStore } from '../store.fixture.js';

const entriesIn = async (store) => (await collect(store.readCommits('a'))).flatMap((commit) => commit.entries);

it.each([
  ['emptied', () => Buffer.alloc(0)],
  ['all zeros', (whole) => Buffer.alloc(whole.length)],
  ['zeros from the end of its header', (whole) => whole.fill(0, whole.indexOf('\n'), whole.length - 1)],
])('marks a gap when the log is %s', async (_name, damage) => {
  const { store, log } = temporaryStore();
  await seed(store, commitsUpTo(3));
  writeFileSync(log, damage(readFileSync(log)));

  await store.repair('a');
  expect(await entriesIn(store)).toMatchObject([{ type: 'gap' }]);
  expect((await open(store)).record.header).toEqual(headerOf());
});

it('marks no gap for a byte order mark before the header of an empty session', async () => {
  const { store, log } = temporaryStore();
  await seed(store, []);
  editLines(log, ([header]) => [`\uFEFF${header}`]);

  expect(await store.repair('a')).toHaveProperty('keptAt');
  expect(await entriesIn(store)).toEqual([]);
});

it("keeps the store's folder out of the gaps that it stores", async () => {
  const { store, log } = temporaryStore();
  await seed(store, commitsUpTo(4));
  editLines(log, (lines) => lines.with(2, 'lost').with(4, 'lost'));

  await store.repair('a');
  const gaps = (await entriesIn(store)).filter(({ type }) => type === 'gap');
  expect(gaps.map(({ location }) => location)).toEqual(['log.jsonl line 4', 'log.jsonl line 5']);
});

it('lets a copied folder keep its blobs when the original is deleted', async () => {
  const { store, root, file } = temporaryStore();
  const bytes = Uint8Array.of(1, 2);
  const hash = await hashBlob(bytes);
  const write = { commit: commitAt(1, { blobs: [hash] }), blobs: new Map([[hash, bytes]]) };
  await (await store.create(headerOf(), [write])).close();

  cpSync(file(), join(root, 'sessions', 'b'), { recursive: true });
  await store.repair('b');
  await store.delete('a');

  expect(await store.getBlob('b', hash)).toEqual(bytes);
});

it('does not call a session sound whose hand-off mark cannot be read', async () => {
  const { store, file } = temporaryStore();
  await store.receiveHandOff(headerOf(), [], 'move');
  expect((await store.verify('a')).problems).toEqual([]);

  writeFileSync(file('hand-off.json'), '{');
  await expect(store.verify('a')).rejects.toThrow('If no other store has the session');
});
