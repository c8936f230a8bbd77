import { copyFileSync, existsSync, readdirSync, readlinkSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, it } from 'vitest';
import { collect, commitAt, commitsUpTo, headerOf, temporaryStore } from '../store.fixture.js';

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

it('acknowledges no append once its log has been deleted', async () => {
  const { store, log } = temporaryStore();
  const writer = await start(store, 'a');
  rmSync(log);

  await expect(writer.append({ commit: commitAt(2) })).rejects.toMatchObject({ code: 'store_failed' });
  await writer.close();
});
