import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemorySessionStore } from '@holdfast/framework';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { NodeSessionStore } from '@holdfast/store-file';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { pruneSessions } from './index.js';
import { startApp, temporaryFolder } from './mobility.fixture.js';

const OLD = { updatedBefore: 100 };
const ALL = { owner: '@app' };
const under = (parentSessionId) => ({ parentSessionId, agent: { name: 'clerk', taskId: 't', depth: 1 } });

describe.each([
  ['memory', () => new MemorySessionStore()],
  ['files', () => new NodeSessionStore(temporaryFolder())],
])('pruning in %s', (_name, createStore) => {
  async function storeWith(sessions) {
    const store = createStore();
    for (const [sessionId, rest] of Object.entries(sessions)) {
      const header = { formatVersion: FORMAT_VERSION, sessionId, createdAt: 1, owner: '@app', metadata: {}, ...rest };
      await (await store.create(header)).close();
    }
    return { store, left: async () => (await store.list()).sessions.map(({ sessionId }) => sessionId).sort() };
  }

  /** Takes a turn and lets go. The message "pay" leaves an approval open. */
  async function talk(store, sessionId, input) {
    const pay = defineTool({
      name: 'pay',
      description: 'Pays.',
      effect: 'modify',
      input: z.object({}),
      run: () => 'Paid.',
    });
    const model = createScriptedModel([input === 'pay' ? { calls: [{ toolName: 'pay', input: {} }] } : 'Fine.']);
    const app = startApp({ store, model, tools: [pay], permissions: { ask: ['pay'] } });
    const session = await app.session({ sessionId });

    await new Promise((resolve) => {
      session.onPrompt(resolve);
      session.send(input).then(resolve, resolve);
    });
    await app.close();
  }

  it.each([[{ owner: 'alice' }], [{ metadata: { tenant: 'a' } }]])(
    'takes what is left of the forks that were cut off with %j',
    async (options) => {
      const cutOff = (originSessionId, forkOwner) => ({
        originSessionId,
        metadata: { isUnfinishedFork: true, forkOwner },
      });
      const { store, left } = await storeWith({
        a: { owner: 'alice', metadata: { tenant: 'a' } },
        b: { owner: 'bob' },
        'fork-a': cutOff('a', 'alice'),
        'fork-staff': cutOff('a', 'staff'),
        'fork-b': cutOff('b', 'bob'),
        'fork-gone': cutOff('gone', 'alice'),
      });

      await pruneSessions(store, options);
      expect(await left()).toEqual(['b', 'fork-b']);
    },
  );

  it('keeps a fork that was only a placeholder when it was listed', async () => {
    const { store, left } = await storeWith({ a: { owner: 'alice' } });
    const app = startApp({ store, model: createScriptedModel([]) });
    const [create, list] = [store.create.bind(store), store.list.bind(store)];

    let listed;
    vi.spyOn(store, 'create').mockImplementationOnce(async (...args) => {
      const writer = await create(...args);
      listed = await list(ALL);
      return writer;
    });
    const { sessionId } = await (await app.openSession('a')).call('fork', {});
    await app.close();
    vi.spyOn(store, 'list').mockResolvedValueOnce(listed);

    expect((await pruneSessions(store, ALL)).kept).toEqual([{ sessionId, reason: 'changed' }]);
    expect(await left()).toEqual(['a', sessionId]);
  });

  it.each([
    {},
    { dryRun: true },
    { metadata: {} },
    { ...ALL, metadata: {} },
    { owner: '' },
    { metadata: { a: undefined } },
    { updatedBefore: NaN },
  ])('refuses %j', async (options) => {
    const { store, left } = await storeWith({ a: {} });
    await expect(pruneSessions(store, options)).rejects.toMatchObject({ code: 'invalid_argument' });
    expect(await left()).toEqual(['a']);
  });

  it('deletes what matches every filter, in batches, and nothing in a dry run', async () => {
    const metadata = { plan: 'trial' };
    const { store, left } = await storeWith({
      a: { metadata },
      b: { metadata },
      recent: { metadata, createdAt: 100 },
      paid: {},
      theirs: { metadata, owner: 'ann' },
    });
    const filter = { ...OLD, ...ALL, metadata };
    const onProgress = vi.fn();

    expect((await pruneSessions(store, { ...filter, dryRun: true })).deleted.sort()).toEqual(['a', 'b']);
    expect(await left()).toHaveLength(5);

    const report = await pruneSessions(store, { ...filter, batchSize: 1, onProgress });
    expect(report).toEqual({ deleted: ['a', 'b'], kept: [], problems: [] });
    expect(onProgress.mock.calls.flat()).toEqual([1, 2].map((done) => ({ done, total: 2 })));
    expect(await left()).toEqual(['paid', 'recent', 'theirs']);
  });

  it('deletes subagents only with their parent, or once that has gone', async () => {
    const { store, left } = await storeWith({
      old: {},
      agent: under('old'),
      deeper: under('agent'),
      orphan: under('gone'),
      recent: { createdAt: 200 },
      'of-recent': under('recent'),
      quiet: {},
      'of-quiet': { ...under('quiet'), createdAt: 200 },
    });

    expect((await pruneSessions(store, OLD)).kept).toEqual([{ sessionId: 'quiet', reason: 'changed' }]);
    expect(await left()).toEqual(['of-quiet', 'of-recent', 'quiet', 'recent']);
  });

  it('keeps a family in which any session has work, and names one that is open', async () => {
    const { store, left } = await storeWith({ a: {}, 'of-a': under('a'), b: {}, 'of-b': under('b'), open: {} });
    await talk(store, 'a', 'pay');
    await talk(store, 'of-b', 'pay');
    await talk(store, 'done', 'Hello');
    const { writer } = await store.open('open');

    const { deleted, kept, problems } = await pruneSessions(store, ALL);
    await writer.close();

    expect(deleted).toEqual(['done']);
    expect(kept.map(({ sessionId, reason }) => `${sessionId} ${reason}`).sort()).toEqual(['a has_work', 'b has_work']);
    expect(problems).toMatchObject([{ sessionId: 'open', error: { code: 'session_locked' } }]);
    expect(await left()).toEqual(['a', 'b', 'of-a', 'of-b', 'open']);
  });

  it.each([
    ['pay', 'has_work'],
    ['Hello', 'changed'],
  ])('keeps a session that is sent "%s" after it was listed', async (input, reason) => {
    const { store, left } = await storeWith({ a: {} });
    vi.spyOn(store, 'open').mockImplementationOnce(async (id) => talk(store, id, input).then(() => store.open(id)));

    expect((await pruneSessions(store, OLD)).kept).toEqual([{ sessionId: 'a', reason }]);
    expect(await left()).toEqual(['a']);
  });

  it('lets nobody in between its check and the deletion, and finishes when it is run again', async () => {
    const { store, left } = await storeWith({ a: {}, agent: under('a') });
    vi.spyOn(store, 'delete').mockRejectedValueOnce(new Error('The disk failed.'));

    expect((await pruneSessions(store, OLD)).problems).toMatchObject([{ sessionId: 'a' }]);
    expect((await store.open('a')).status).toBe('locked');
    expect((await pruneSessions(store, OLD)).deleted).toEqual(['agent', 'a']);
    expect(await left()).toEqual([]);
  });
});

describe.each([true, false])('pruning damaged sessions, with dryRun %s', (dryRun) => {
  it.each([
    ['a commit', 'Fine.'],
    ['a header', 'formatVersion'],
    ['a commit that a snapshot covers', 'Fine.', true],
  ])('names one that has damage in %s, leaves it as it is, and goes on', async (_where, text, hasSnapshot) => {
    const folder = temporaryFolder();
    const store = new NodeSessionStore(folder);
    const app = startApp({ store, model: createScriptedModel(() => 'Fine.') });
    await (await app.session({ sessionId: 'sound' })).send('Hello');
    const session = await app.session({ sessionId: 'damaged' });
    for (let turn = 0; turn < (hasSnapshot ? 40 : 1); turn++) await session.send('Hello');
    await app.close();
    expect((await store.load('damaged')).record.snapshot !== undefined).toBe(hasSnapshot ?? false);

    const log = join(folder, 'sessions', 'damaged', 'log.jsonl');
    const damaged = readFileSync(log, 'utf8').replace(text, text.toUpperCase());
    writeFileSync(log, damaged);

    expect(await pruneSessions(store, { ...ALL, dryRun })).toMatchObject({
      deleted: ['sound'],
      problems: [{ sessionId: 'damaged', error: { code: 'session_corrupt' } }],
    });
    expect(readFileSync(log, 'utf8')).toBe(damaged);
  });
});
