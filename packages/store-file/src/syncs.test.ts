import { appendFileSync, existsSync, fdatasync, fstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hashBlob } from '@holdfast/interface/store';
import { expect, it, onTestFinished, vi } from 'vitest';
import { NodeSessionStore } from './index.js';
import { commitAt, commitsUpTo, headerOf, lineOf, open, seed, temporaryStore } from './store.fixture.js';

vi.mock('node:fs', { spy: true });

it('syncs a log as it opens it, since a writer that closed in good order may not have', async () => {
  const { root } = temporaryStore();
  await seed(new NodeSessionStore(root, { durability: 'process' }), commitsUpTo(1));
  vi.mocked(fdatasync).mockClear();

  const { writer } = await new NodeSessionStore(root).open('a');
  expect(fdatasync).toHaveBeenCalledOnce();
  await writer.close();
});

it('syncs a blob that it shares with a session whose writer did not', async () => {
  const { root } = temporaryStore();
  const bytes = Uint8Array.of(1, 2, 3);
  const hash = await hashBlob(bytes);
  const write = { commit: commitAt(1, { blobs: [hash] }), blobs: new Map([[hash, bytes]]) };
  await (await new NodeSessionStore(root, { durability: 'process' }).create(headerOf('a'), [write])).close();

  const actual = await vi.importActual('node:fs');
  const syncedFiles = [];
  onTestFinished(() => vi.mocked(fdatasync).mockReset());
  vi.mocked(fdatasync).mockImplementation((descriptor, done) => {
    syncedFiles.push(fstatSync(descriptor).ino);
    actual.fdatasync(descriptor, done);
  });

  await (await new NodeSessionStore(root).create(headerOf('b'), [write])).close();
  expect(syncedFiles).toContain(statSync(join(root, 'blobs', hash, 'data')).ino);
});

it('saves no index that names a commit before that commit is synced', async () => {
  const { root, file, log } = temporaryStore();
  const store = new NodeSessionStore(root);
  await seed(store, []);
  appendFileSync(log, `${lineOf(commitAt(1))}\n`);

  const actual = await vi.importActual('node:fs');
  const indexesAtSync = [];
  onTestFinished(() => vi.mocked(fdatasync).mockReset());
  vi.mocked(fdatasync).mockImplementation((descriptor, done) => {
    indexesAtSync.push(existsSync(file('index')) ? readdirSync(file('index')).sort() : []);
    actual.fdatasync(descriptor, done);
  });

  const { writer } = await open(store);
  await writer.append({ commit: commitAt(2) });
  expect(indexesAtSync).toEqual([[], ['keys.json', 'listing.json']]);
});
