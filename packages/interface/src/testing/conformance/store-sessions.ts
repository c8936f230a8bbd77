import { isHoldfastError } from '../../base/errors.js';
import { FORMAT_VERSION } from '../../session/log/header.js';
import type { ICommitWrite } from '../../session/ports/store.js';
import { commitAt, headerOf, type StoreScene, snapshotAt, type TStoreChecks } from './store-scene.js';
import { assert, assertEqual, assertRejects, collect } from './suite.js';

/** The members that throw when a session cannot be used, by name. */
function throwingMembers(scene: StoreScene, id: string): Record<string, () => Promise<unknown>> {
  return {
    readCommits: () => scene.read(id),
    findCommit: () => scene.store.findCommit(id, 'key'),
    getBlob: () => scene.store.getBlob(id, '0'.repeat(64)),
    delete: () => scene.store.delete(id),
  };
}

/** Creating, locking and deleting sessions. */
export const SESSION_CHECKS: TStoreChecks = {
  'gives back the header and the first commits': async (scene) => {
    const header = headerOf('a', { cwd: '/project', parentSessionId: 'b', metadata: { team: { size: [1, null] } } });
    const commits = [commitAt(1), commitAt(2)];
    await scene.seed(header, commits);

    for (const { record, tornTail } of [await scene.load('a'), await scene.open('a')]) {
      assertEqual(record.header, header, 'the header');
      assertEqual(await collect(record.commits), commits, 'the commits');
      assertEqual([record.snapshot, tornTail], [undefined, undefined], 'the snapshot and the torn tail');
    }
  },

  'says that an unknown session is missing': async (scene) => {
    const { store } = scene;

    assertEqual(await store.load('a'), { status: 'missing' }, 'the outcome of load');
    assertEqual(await store.open('a'), { status: 'missing' }, 'the outcome of open');
    for (const [name, action] of Object.entries(throwingMembers(scene, 'a'))) {
      await assertRejects(action, 'session_not_found', name);
    }
    assertEqual(await scene.listIds(), [], 'the sessions');
  },

  'refuses what is not a session id': async (scene) => {
    const { store } = scene;

    for (const id of ['', '..', '../a', 'a/b', '.a', 'a b', 'a\0', 'a\n', 'é', 'a'.repeat(129)]) {
      const actions = {
        create: () => scene.create(id),
        open: () => store.open(id),
        load: () => store.load(id),
        ...throwingMembers(scene, id),
      };

      for (const [name, action] of Object.entries(actions)) {
        await assertRejects(action, 'invalid_argument', `${name}(${JSON.stringify(id)})`);
      }
    }
  },

  'keeps sessions with similar ids apart': async (scene) => {
    const ids = ['a', 'a.b', 'a-b', 'a_b', 'constructor', '0', 'a'.repeat(128)];
    for (const id of ids) await scene.seed(id, [commitAt(1, { id })]);

    for (const id of ids) await scene.assertCommits(id, [commitAt(1, { id })]);
  },

  'never mixes ids that differ only in case': async (scene) => {
    await scene.seed('abc', [commitAt(1)]);
    await scene.assertStatus('ABC', 'missing');
    await assertRejects(() => scene.store.delete('ABC'), 'session_not_found', 'deleting the other id');

    // A store may have room for only one of the two.
    await scene.seed('ABC').catch((error: unknown) => {
      if (!isHoldfastError(error, 'session_exists')) throw error;
    });
    assertEqual(await scene.read('abc'), [commitAt(1)], 'the commits of the first');
  },

  'refuses to create over a session, open or closed': async (scene) => {
    const writer = await scene.create('a', [commitAt(1)]);
    await assertRejects(() => scene.create('a'), 'session_exists', 'creating an open session');
    await writer.close();
    await assertRejects(() => scene.create('a'), 'session_exists', 'creating a closed session');

    await scene.assertCommits('a', [commitAt(1)]);
  },

  'refuses to create a session in a newer format, or with a malformed header': async (scene) => {
    const newer = headerOf('a', { formatVersion: FORMAT_VERSION + 1 });
    const malformed = { createdAt: Number.NaN };

    await assertRejects(() => scene.create(newer), 'session_unsupported', 'a newer header');
    await assertRejects(() => scene.create({ ...newer, ...malformed }), 'session_unsupported', 'a newer shape');
    await assertRejects(() => scene.create(headerOf('a', malformed)), 'invalid_argument', 'a malformed header');
    await scene.assertStatus('a', 'missing');
  },

  'lets one of several racing creations win': async (scene) => {
    const ids = ['first', 'second', 'third'];
    const results = await Promise.allSettled(ids.map((id) => scene.create('a', [commitAt(1, { id })])));

    const winners = ids.filter((_, index) => results[index]?.status === 'fulfilled');
    const losers = results.filter((result) => 'reason' in result && isHoldfastError(result.reason, 'session_exists'));
    assertEqual([winners.length, losers.length], [1, 2], 'the numbers of winners and of session_exists errors');
    await scene.assertCommits('a', [commitAt(1, { id: winners[0] })]);
  },

  'creates all or nothing': async (scene) => {
    const failure = new Error('The source of the commits failed.');
    async function* failingWrites(): AsyncGenerator<ICommitWrite> {
      yield { commit: commitAt(1, { keys: [{ key: 'lost' }] }) };
      throw failure;
    }

    const thrown = await scene.store.create(headerOf('a'), failingWrites()).then(
      (writer) => scene.track(writer),
      (error: unknown) => error,
    );
    assert(thrown === failure, 'create to reject with the error of its writes');
    await assertRejects(() => scene.create('a', [commitAt(1), commitAt(3)]), 'invalid_argument', 'a gap in the writes');
    assertEqual([(await scene.tryOpen('a')).status, await scene.listIds()], ['missing', []], 'what is left');

    await scene.seed('a');
    assertEqual(await scene.store.findCommit('a', 'lost'), undefined, 'a key from the failed creation');
  },

  'has one writer at a time': async (scene) => {
    const writer = await scene.create('a');
    const outcome = await scene.tryOpen('a');
    assert(outcome.status === 'locked' && outcome.reason === 'writer', 'a new session to be locked by its writer');
    await writer.close();

    const racers = await Promise.all([1, 2, 3].map(() => scene.tryOpen('a')));
    assertEqual(
      racers.map(({ status }) => status).sort(),
      ['locked', 'locked', 'valid'],
      'the outcomes of racing opens',
    );
  },

  'gives a closed writer no power over the next one': async (scene) => {
    const first = await scene.create('a');
    await first.close();
    await scene.open('a');
    await first.close();

    await scene.assertStatus('a', 'locked');
    await assertRejects(() => first.append({ commit: commitAt(1) }), 'session_closed', 'appending after close');
    await scene.assertCommits('a', []);
  },

  'loads beside a writer, and takes no lock': async (scene) => {
    const writer = await scene.create('a');
    await writer.append({ commit: commitAt(1) });
    assertEqual(await collect((await scene.load('a')).record.commits), [commitAt(1)], 'the commits');

    await writer.close();
    await scene.load('a');
    await scene.assertStatus('a', 'valid');
  },

  'deletes only a session that has no writer, and all of it': async (scene) => {
    await scene.seed('b', [commitAt(1)]);
    const writer = await scene.create('a', [commitAt(1, { keys: [{ key: 'old' }], summary: { name: 'Old' } })]);
    await writer.saveSnapshot(snapshotAt(1));
    await assertRejects(() => scene.store.delete('a'), 'session_locked', 'deleting an open session');

    await writer.close();
    await scene.store.delete('a');
    assertEqual([(await scene.tryOpen('a')).status, await scene.listIds()], ['missing', ['b']], 'what is left');

    await scene.seed('a', [commitAt(1)]);
    assertEqual((await scene.load('a')).record.snapshot, undefined, 'the snapshot of a new session with that id');
    assertEqual(await scene.store.findCommit('a', 'old'), undefined, 'a key of the deleted session');
    assertEqual(await scene.listIds({ search: 'Old' }), [], 'the sessions with the old name');
  },
};
