import type { ICommitRange } from '../../session/ports/store.js';
import { AWKWARD_STRINGS, commitAt, headerOf, snapshotAt, type TStoreChecks } from './store-scene.js';
import { assertEqual, assertRejects, collect } from './suite.js';

/** Appending, reading and finding commits, and snapshots. */
export const COMMIT_CHECKS: TStoreChecks = {
  'appends in order across writers': async (scene) => {
    const first = commitAt(1, { entries: [1, 'two', null] });
    await scene.seed('a', [first]);

    const { writer } = await scene.open('a');
    await writer.append({ commit: commitAt(4) });
    await scene.assertCommits('a', [first, commitAt(4)]);
  },

  'refuses a commit that does not follow or is malformed, and goes on': async (scene) => {
    const first = commitAt(1, { entries: [1, 2] });
    const writer = await scene.create('a', [first]);

    const malformed = [commitAt(3, { entries: [] }), commitAt(3, { at: Number.NaN })];
    for (const commit of [commitAt(1), commitAt(2), commitAt(4), ...malformed]) {
      await assertRejects(() => writer.append({ commit }), 'invalid_argument', JSON.stringify(commit));
    }

    await writer.append({ commit: commitAt(3) });
    await scene.assertCommits('a', [first, commitAt(3)]);
  },

  'reads the commits that start within a range': async (scene) => {
    const commits = [1, 3, 5, 7].map((seq) => commitAt(seq, { entries: [seq, seq + 1] }));
    await scene.seed('a', commits);

    const bounds = [undefined, 0, 1, 2, 2.5, 3, 6, 7, 8, 9, 100, Infinity];
    for (const range of bounds.flatMap((from) => bounds.map((to): ICommitRange => ({ from, to })))) {
      const expected = commits.filter(({ seq }) => seq >= (range.from ?? 0) && seq <= (range.to ?? 100));
      assertEqual(await scene.read('a', range), expected, `the range ${JSON.stringify(range)}`);
    }

    await assertRejects(() => scene.read('a', { from: Number.NaN }), 'invalid_argument', 'a range from NaN');
  },

  'finds the last commit with a key, in its own session only': async (scene) => {
    const first = commitAt(1, { keys: [{ key: 'once', result: { turnId: 't' } }, { key: 'twice' }] });
    const second = commitAt(2, { keys: [{ key: 'twice', result: null }] });
    await scene.seed('b', [commitAt(1, { keys: [{ key: 'other' }] })]);
    const writer = await scene.create('a', [first]);
    await writer.append({ commit: second });

    const check = async (when: string): Promise<void> => {
      const found = await scene.find('a', ['once', 'twice', 'other', 'ONCE', 'onc', 'constructor']);
      assertEqual(found, [first, second, undefined, undefined, undefined, undefined], `what is found ${when}`);
    };

    await check('beside the writer');
    await writer.close();
    await check('with no writer');
    await scene.open('a');
    await check('after opening again');
  },

  'finds and reads every commit of a long log': async (scene) => {
    const commits = Array.from({ length: 300 }, (_, index) => commitAt(index + 1, { keys: [{ key: `key-${index}` }] }));
    await scene.seed('a', commits);
    await scene.open('a');

    await scene.assertCommits('a', commits);
    for (const [index, commit] of commits.entries()) {
      assertEqual(await scene.store.findCommit('a', `key-${index}`), commit, `the commit with key-${index}`);
    }
  },

  'keeps any string as it is, wherever it stands': async (scene) => {
    const everywhere = Object.fromEntries(AWKWARD_STRINGS.map((text) => [text, text]));
    const header = headerOf('a', { owner: AWKWARD_STRINGS.join(' '), metadata: everywhere });
    const writer = await scene.create(header);

    const commits = AWKWARD_STRINGS.map((text, index) =>
      commitAt(index + 1, { entries: [{ [text]: text }], keys: [{ key: text, result: text }] }),
    );
    for (const commit of commits) await writer.append({ commit });
    await writer.saveSnapshot(snapshotAt(commits.length, everywhere));
    await writer.close();

    const { record } = await scene.open('a');
    assertEqual([record.header, record.snapshot?.state], [header, everywhere], 'the header and the snapshot');
    await scene.assertCommits('a', commits);
    assertEqual(await scene.find('a', AWKWARD_STRINGS), commits, 'the finds');
  },

  'keeps large commits, long keys, exact numbers and the order of fields': async (scene) => {
    const key = Array.from({ length: 1500 }, (_, index) => index).join('');
    const entry = { z: 'é'.repeat(2_000_000), a: [0.1, 1e21, -1e-7, Number.MAX_SAFE_INTEGER], m: {} };
    await scene.seed('a', [commitAt(1, { at: 1_800_000_000_000.5, entries: [entry], keys: [{ key }] })]);

    // A provider's prompt cache misses if a tool's input comes back with its fields in another order.
    const found = await scene.store.findCommit('a', key);
    assertEqual(JSON.stringify(found?.entries), JSON.stringify([entry]), 'the entries as text');
    assertEqual(found?.at, 1_800_000_000_000.5, 'the time');
  },

  'shares no object with its callers': async (scene) => {
    const header = headerOf('a');
    const commit = commitAt(1);
    const writer = await scene.create(header);
    await writer.append({ commit });

    header.metadata.changed = true;
    commit.entries.push('changed');
    (await scene.load('a')).record.header.metadata.changed = true;
    for (const read of await scene.read('a')) read.entries.push('changed');
    for (const listing of (await scene.store.list()).sessions) listing.metadata.changed = true;

    assertEqual((await scene.load('a')).record.header, headerOf('a'), 'the header');
    await scene.assertCommits('a', [commitAt(1)]);
    assertEqual(await scene.listIds({ metadata: { changed: true } }), [], 'the sessions with changed metadata');
  },

  'gives the latest snapshot and only the commits after it': async (scene) => {
    const second = commitAt(2, { entries: [2, 3] });
    const writer = await scene.create('a', [commitAt(1)]);
    await writer.saveSnapshot(snapshotAt(1));
    await writer.append({ commit: second });
    await writer.saveSnapshot(snapshotAt(2));
    await writer.append({ commit: commitAt(4) });
    await writer.close();

    for (const { record } of [await scene.load('a'), await scene.open('a')]) {
      assertEqual(record.snapshot, snapshotAt(2), 'the snapshot');
      assertEqual(await collect(record.commits), [commitAt(4)], 'the commits after the snapshot');
    }

    await scene.assertCommits('a', [commitAt(1), second, commitAt(4)]);
  },

  'takes a snapshot from a writer that has appended nothing': async (scene) => {
    await scene.seed('a', [commitAt(1)]);

    for (const state of ['first', 'second']) {
      const { writer } = await scene.open('a');
      await writer.saveSnapshot(snapshotAt(1, state));
      await writer.close();
      assertEqual((await scene.load('a')).record.snapshot, snapshotAt(1, state), 'the snapshot');
    }
  },

  'refuses a snapshot that is not of the last commit or is malformed': async (scene) => {
    const writer = await scene.create('a', [commitAt(1), commitAt(2)]);

    for (const change of [snapshotAt(1), snapshotAt(3), { commitId: 'another' }, { foldVersion: Number.NaN }]) {
      const snapshot = { ...snapshotAt(2), ...change };
      await assertRejects(() => writer.saveSnapshot(snapshot), 'invalid_argument', JSON.stringify(snapshot));
    }

    assertEqual((await scene.load('a')).record.snapshot, undefined, 'the snapshot');
  },
};
