import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { collect, commitsUpTo, headerOf, seed, temporaryStore } from '../store.fixture.js';

vi.mock('node:fs', { spy: true });

describe.runIf(process.platform === 'linux')('under a limit of 8 open files', () => {
  beforeAll(async () => {
    const actual = await vi.importActual('node:fs');
    vi.mocked(readFileSync).mockImplementation((path, ...rest) =>
      path === '/proc/self/limits'
        ? 'Max open files            8     8     files\n'
        : actual.readFileSync(path, ...rest),
    );
  });

  it('lets an opening wait for a session to close, and refuses it if none does', async () => {
    const { store } = temporaryStore();
    const writers = await Promise.all([...'abcdef'].map((sessionId) => store.create(headerOf(sessionId))));
    onTestFinished(() => Promise.all(writers.map((writer) => writer.close())));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());

    const served = store.create(headerOf('g'));
    const refused = store.create(headerOf('h')).catch((error) => error);
    await vi.advanceTimersByTimeAsync(29_000);
    await writers[0].close();
    writers.push(await served);

    await vi.advanceTimersByTimeAsync(29_000);
    expect(await Promise.race([refused, 'waiting'])).toBe('waiting');
    await vi.advanceTimersByTimeAsync(1000);
    expect(await refused).toMatchObject({ code: 'store_failed', message: expect.stringMatching(/6 sessions.*ulimit/) });
  });

  it('holds nothing for a reader that has stopped, and can copy from one session to another', async () => {
    const { store } = temporaryStore();
    const commits = commitsUpTo(40, 'x'.repeat(10_000));
    await seed(store, commits);

    const before = readdirSync('/proc/self/fd').length;
    await store.readCommits('a').next();
    expect(readdirSync('/proc/self/fd')).toHaveLength(before);

    const writes = async function* () {
      for await (const commit of store.readCommits('a')) yield { commit };
    };
    await (await store.create(headerOf('b'), writes())).close();
    expect(await collect(store.readCommits('b'))).toEqual(commits);
  });

  it('tells a reader whose session was made anew between two batches', async () => {
    const { store } = temporaryStore();
    const commits = commitsUpTo(100, 'x'.repeat(10_000));
    await seed(store, commits);
    const reading = store.readCommits('a');
    await reading.next();

    await store.delete('a');
    await seed(store, commits, { ...headerOf(), createdAt: 2 });
    await expect(collect(reading)).rejects.toThrow('was replaced while it was being read');
  });
});
