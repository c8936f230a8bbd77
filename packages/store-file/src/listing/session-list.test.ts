import { appendFileSync, readFileSync, readSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { NodeSessionStore } from '../index.js';
import { commitAt, commitsUpTo, headerOf, lineOf, open, seed, startChild, temporaryStore } from '../store.fixture.js';

vi.mock('node:fs', { spy: true });

const COUNT = 100;
const dueCommit = commitAt(2, { summary: { wakeAt: 0 } });

async function countCalls(calls, work) {
  for (const call of calls) vi.mocked(call).mockClear();
  await work();
  return calls.reduce((sum, call) => sum + vi.mocked(call).mock.calls.length, 0);
}

/** A store of sessions that are scheduled for later, and a second view of it as another process would have. */
async function watchedStore() {
  const { root, store, log } = temporaryStore();
  for (const sessionId of ['a', ...Array.from({ length: COUNT - 1 }, (_, index) => `s${index}`)]) {
    await seed(store, [commitAt(1, { summary: { wakeAt: 9000, status: 'idle' } })], headerOf(sessionId));
  }

  const watcher = new NodeSessionStore(root);
  const findDue = async () => (await watcher.list({ wakeBy: 100 })).sessions.map(({ sessionId }) => sessionId);

  async function lookWhenQuiet() {
    for (const name of ['locked', 'sessions']) utimesSync(join(root, name), 1000, 1000);
    expect(await findDue()).toEqual([]);
  }
  return { root, store, log, watcher, findDue, lookWhenQuiet };
}

it('checks each session at most twice over all the pages of a list', async () => {
  const { watcher } = await watchedStore();
  await watcher.list();
  const onePage = await countCalls([statSync], () => watcher.list());
  const ids = new Set();

  const allPages = await countCalls([statSync], async () => {
    for (let cursor; ids.size === 0 || cursor; ) {
      const page = await watcher.list({ limit: 5, cursor });
      for (const { sessionId } of page.sessions) ids.add(sessionId);
      cursor = page.nextCursor;
    }
  });

  expect(ids.size).toBe(COUNT);
  expect(allPages).toBeLessThanOrEqual(2 * onePage);
});

it('looks for due work in a quiet store without a look at any session', async () => {
  const { findDue, lookWhenQuiet } = await watchedStore();
  await lookWhenQuiet();

  expect(await countCalls([statSync, readFileSync, readSync], findDue)).toBe(2);
});

it('sees work from a writer that came and went since the last look', async () => {
  const { store, findDue, lookWhenQuiet } = await watchedStore();
  await lookWhenQuiet();

  const { writer } = await open(store);
  await writer.append({ commit: dueCommit });
  await writer.close();
  expect(await findDue()).toEqual(['a']);
});

it('sees work from a writer that had its lock before the last look, and then died', async () => {
  const { root, log, findDue, lookWhenQuiet } = await watchedStore();
  const holder = startChild('hold', root);
  expect(await holder.next()).toBe('valid');
  await lookWhenQuiet();

  appendFileSync(log, `${lineOf(dueCommit)}\n`);
  await holder.kill();
  expect(await findDue()).toEqual(['a']);
});

it('sees work that left no sign, as from release 0.1, within a minute', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const { log, findDue, lookWhenQuiet } = await watchedStore();
  await lookWhenQuiet();

  appendFileSync(log, `${lineOf(dueCommit)}\n`);
  vi.advanceTimersByTime(60_000);
  expect(await findDue()).toEqual(['a']);
});

it('folds a log in format 1 for its status once, and not again in another process', async () => {
  const { root, store } = temporaryStore();
  await seed(store, commitsUpTo(200, 'x'.repeat(5000)), { ...headerOf(), formatVersion: 1 });

  async function bytesToList() {
    vi.mocked(readSync).mockClear();
    expect((await new NodeSessionStore(root).list()).sessions).toMatchObject([{ status: 'idle' }]);
    return vi.mocked(readSync).mock.results.reduce((sum, { value }) => sum + value, 0);
  }

  expect(await bytesToList()).toBeGreaterThan(1_000_000);
  expect(await bytesToList()).toBeLessThan(50_000);
});
