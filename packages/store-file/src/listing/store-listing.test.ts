import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NodeSessionStore } from '../index.js';
import { commitAt, headerOf, open, seed, temporaryStore } from '../store.fixture.js';

const COUNT = 60;

async function listedStore(options) {
  const { root } = temporaryStore();
  const store = new NodeSessionStore(root, { durability: 'process', ...options });
  for (let index = 0; index < COUNT; index++) {
    await seed(store, [commitAt(1, { summary: { name: `secret-${index}.` } })], headerOf(`s${index}`));
  }

  const { sessions } = await store.list();
  return { root, store, sessions, file: join(root, 'listing.json') };
}

describe("the whole store's listing", () => {
  it('gives the same rows, with no need of the caches in the sessions', async () => {
    const { root, store, sessions } = await listedStore();
    for (const { sessionId } of sessions) rmSync(join(root, 'sessions', sessionId, 'index'), { recursive: true });

    expect(sessions).toHaveLength(COUNT);
    expect(await store.list()).toStrictEqual({ sessions });
  });

  it('hides no change, no due work and no new session', async () => {
    const { store } = await listedStore();
    const { writer } = await open(store, 's7');
    await writer.append({ commit: commitAt(2, { summary: { wakeAt: 0 } }) });
    await seed(store, [], headerOf('new'));

    expect((await store.list({ wakeBy: 0 })).sessions).toMatchObject([{ sessionId: 's7' }]);
    expect((await store.list()).sessions).toHaveLength(COUNT + 1);
    await writer.close();
  });

  it('keeps nothing of a deleted session', async () => {
    const { root, store, file } = await listedStore();
    expect(readFileSync(file, 'utf8')).toContain('secret-8.');

    rmSync(join(root, 'sessions', 's8'), { recursive: true });
    expect((await store.list()).sessions).toHaveLength(COUNT - 1);
    expect(readFileSync(file, 'utf8')).not.toContain('secret-8.');

    writeFileSync(`${file}.unfinished.tmp`, 'secret-9.');
    await store.delete('s9');
    expect([file, `${file}.unfinished.tmp`].filter(existsSync)).toEqual([]);
  });

  it('is ignored when it is damaged', async () => {
    const { store, sessions, file } = await listedStore();
    writeFileSync(file, readFileSync(file, 'utf8').replace('secret-1.', 'forged-1.'));

    expect(await store.list()).toStrictEqual({ sessions });
  });

  it('is encrypted with the store, and shows nothing to another key', async () => {
    const { root, store, sessions, file } = await listedStore({ key: randomBytes(32) });
    expect(readFileSync(file, 'utf8')).not.toContain('secret');

    const stranger = await new NodeSessionStore(root, { key: randomBytes(32) }).list();
    expect(stranger.sessions.map(({ name, problem }) => [name, problem])).toEqual(
      Array(COUNT).fill([undefined, 'locked']),
    );
    expect(await store.list()).toStrictEqual({ sessions });
  });
});
