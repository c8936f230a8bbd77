import {
  copyFileSync,
  existsSync,
  openSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, it, vi } from 'vitest';
import { collect, commitAt, commitsUpTo, headerOf, temporaryStore } from '../store.fixture.js';

vi.mock('node:fs', { spy: true });

async function start(store, sessionId) {
  const writer = await store.create(headerOf(sessionId));
  await writer.append({ commit: commitAt(1) });
  return writer;
}

function openFilesIn(root) {
  const links = readdirSync('/proc/self/fd').map((name) => `/proc/self/fd/${name}`);
  const paths = links.filter(existsSync).map((link) => relative(realpathSync(root), readlinkSync(link)));
  return paths.filter((path) => path.startsWith('sessions') && !path.endsWith('lock')).sort();
}

it.runIf(process.platform === 'linux')('keeps only the last append’s files open, and none that has gone', async () => {
  const { root, store } = temporaryStore();
  const [first, second] = [await start(store, 'a'), await start(store, 'b')];
  expect(openFilesIn(root)).toEqual(['sessions/b/index/end.json', 'sessions/b/log.jsonl']);

  await second.rewrite(headerOf('b'), [{ commit: commitAt(1) }]);
  expect(openFilesIn(root)).toEqual([]);

  await first.append({ commit: commitAt(2) });
  await Promise.all([first.close(), second.close()]);
  expect(openFilesIn(root)).toEqual([]);
});

it.skipIf(process.platform === 'win32')('appends to the copy that has taken the place of its log', async () => {
  const { store, log } = temporaryStore();
  const writer = await start(store, 'a');
  copyFileSync(log, `${log}.copy`);
  renameSync(`${log}.copy`, log);

  await writer.append({ commit: commitAt(2) });
  await writer.close();
  expect(await collect(store.readCommits('a'))).toEqual(commitsUpTo(2));
});

it('holds no more files when many sessions append at once and none waits for the disk', async () => {
  const { store } = temporaryStore('process');
  const writers = await Promise.all(Array.from({ length: 30 }, (_, index) => start(store, `s${index}`)));
  vi.mocked(openSync).mockClear();

  await Promise.all(writers.map((writer) => writer.append({ commit: commitAt(2) })));
  const descriptors = new Set(vi.mocked(openSync).mock.results.map(({ value }) => value));
  await Promise.all(writers.map((writer) => writer.close()));
  expect(descriptors.size).toBeLessThanOrEqual(4);
});

it('still sees a lost end after the caches have been deleted under a writer', async () => {
  const { store, log } = temporaryStore();
  const writer = await start(store, 'a');
  const { size } = statSync(log);
  rmSync(join(dirname(log), 'index'), { recursive: true });

  await writer.append({ commit: commitAt(2) });
  truncateSync(log, size);
  expect((await store.load('a')).status).toBe('corrupt');
  await writer.close();
});

it('acknowledges no append once its log has been deleted', async () => {
  const { store, log } = temporaryStore();
  const writer = await start(store, 'a');
  rmSync(log);

  await expect(writer.append({ commit: commitAt(2) })).rejects.toMatchObject({ code: 'store_failed' });
  await writer.close();
});
