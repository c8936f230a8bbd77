import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NodeSessionStore } from '@holdfast/store-file';
import { beforeAll, describe, expect, it } from 'vitest';
import {
  bundleOf,
  expectRefusals,
  expectStatusToFollow,
  expectToGoOn,
  hasFirstRelease,
  loadFirstRelease,
  writeToday,
} from './first-release.fixture.js';
import { contentsOf, copyOf, pathIn, textIn } from './releases.fixture.js';

const RELEASE = '0.1.0';
const isCache = (path) => /[\\/](index|snapshot\.json)($|[\\/])/.test(path);

function removeCaches(folder, sessionId) {
  for (const name of ['index', 'snapshot.json']) {
    rmSync(join(folder, 'sessions', sessionId, name), { recursive: true, force: true });
  }
}

describe.skipIf(!hasFirstRelease)('a build of release 0.1.0', () => {
  let release;
  beforeAll(async () => {
    release = await loadFirstRelease();
  }, 120_000);

  describe.each(['file', 'encrypted'])('on its %s store, after this version has written to it', (part) => {
    const options = {
      durability: 'process',
      key: part === 'encrypted' ? textIn(RELEASE, part, 'sample-key.txt') : undefined,
    };

    async function writtenToday() {
      const folder = copyOf(RELEASE, part, 'store');
      const today = new NodeSessionStore(folder, options);
      await writeToday(today);

      const store = new release.NodeSessionStore(folder, options);
      const refuse = async (sessionId) => expectRefusals(release, store, sessionId, await bundleOf(today, sessionId));
      return { folder, today, store, refuse };
    }

    it('refuses a new session, a continued one and their bundles, and changes no file', async () => {
      const { folder, refuse } = await writtenToday();
      const before = contentsOf(folder);

      for (const sessionId of ['new', 'peer', 'tour']) await refuse(sessionId);
      expect(contentsOf(folder)).toEqual(before);
    });

    it('refuses a new session that has no caches, even to delete it, and changes no file', async () => {
      const { folder, store, refuse } = await writtenToday();
      removeCaches(folder, 'new');
      const before = contentsOf(folder);

      await refuse('new');
      await expect(store.delete('new')).rejects.toMatchObject({ code: 'session_unsupported' });
      expect(contentsOf(folder)).toEqual(before);
    });

    // Its store does not look at entries, so it brings the indexes up to date before its app refuses the session.
    it.each([
      ['no caches', false],
      ["the release's own snapshot and indexes, as after a crash", true],
    ])('refuses a continued session with %s, and changes only those', async (_name, hasOldCaches) => {
      const { folder, today, refuse } = await writtenToday();
      removeCaches(folder, 'tour');

      const original = pathIn(RELEASE, part, 'store', 'sessions', 'tour');
      const filter = (path) => path === original || isCache(path);
      if (hasOldCaches) cpSync(original, join(folder, 'sessions', 'tour'), { recursive: true, filter });

      const lasting = () => contentsOf(folder).filter(([path]) => !isCache(path));
      const before = lasting();
      await refuse('tour');

      expect(lasting()).toEqual(before);
      expect([(await today.load('tour')).status, (await today.verify('tour')).problems]).toEqual(['valid', []]);
    });

    it('leaves no stale status on a session that it goes on with', async () => {
      const { today, store } = await writtenToday();
      await expectStatusToFollow(release, store, today);
    });

    it('goes on with a session that this version has only read, which then opens here again', async () => {
      const { today, store } = await writtenToday();
      await (await today.open('recorded')).writer.close();

      await expectToGoOn(release, store, 'recorded');
      expect(await bundleOf(today, 'recorded')).toContain('Still here');
    });
  });
});
