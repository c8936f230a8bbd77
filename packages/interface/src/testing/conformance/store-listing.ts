import { type ISessionQuery, SESSION_STATUSES } from '../../session/ports/listing.js';
import type { ICommit } from '../../session/ports/store.js';
import { AWKWARD_STRINGS, commitAt, headerOf, type StoreScene, type TStoreChecks } from './store-scene.js';
import { assertEqual, assertRejects } from './suite.js';

async function appendAndClose(scene: StoreScene, sessionId: string, commit: ICommit): Promise<void> {
  const { writer } = await scene.open(sessionId);
  await writer.append({ commit });
  await writer.close();
}

/** Listing. A list may lag behind an open writer, so most of these close theirs first. */
export const LISTING_CHECKS: TStoreChecks = {
  'lists a session that has no commits': async (scene) => {
    await scene.seed('a');

    const expected = { sessions: [{ ...headerOf('a'), updatedAt: 1000, wakeAt: null }] };
    assertEqual(await scene.store.list(), expected, 'the page');
  },

  'lists the sum of what the commits changed': async (scene) => {
    const header = headerOf('a', { cwd: '/old' });
    const preview = AWKWARD_STRINGS.join(' ');
    await scene.seed(header, [commitAt(1, { summary: { name: 'First', preview, wakeAt: 0 } })]);

    const { writer } = await scene.open('a');
    await writer.append({ commit: commitAt(2, { summary: { name: 'Second', cwd: '/new', wakeAt: null } }) });
    await writer.append({ commit: commitAt(3) });
    await writer.close();

    const expected = { ...header, name: 'Second', preview, cwd: '/new', wakeAt: null, updatedAt: 2003 };
    assertEqual((await scene.store.list()).sessions, [expected], 'the listing');
    assertEqual((await scene.load('a')).record.header, header, 'the header');
  },

  'lists due work as soon as its commit is stored': async (scene) => {
    await scene.seed('idle');
    await scene.seed('later', [commitAt(1, { at: 1, summary: { wakeAt: 5000 } })]);
    const writer = await scene.create('now');
    assertEqual(await scene.listIds({ wakeBy: 4999 }), [], 'the sessions that are due at first');

    await writer.append({ commit: commitAt(1, { summary: { wakeAt: 0 } }) });
    await writer.append({ commit: commitAt(2) });
    assertEqual(await scene.listIds({ wakeBy: 0 }), ['now'], 'the sessions that are due now');
    assertEqual(await scene.listIds({ wakeBy: 5000 }), ['now', 'later'], 'the sessions that are due later');
  },

  'lists only what matches every filter': async (scene) => {
    const first = headerOf('a', { owner: 'one', cwd: '/old', metadata: { team: 'red', tags: [1, 2] } });
    const second = headerOf('b', { owner: 'two', parentSessionId: 'a', metadata: { team: 'red', tags: [1] } });
    await scene.seed(first, [commitAt(1, { summary: { name: 'Refund ÉCLAIR', cwd: '/new' } })]);
    await scene.seed(second, [commitAt(1, { summary: { preview: 'a 100% refund' } })]);

    const expectations: [ISessionQuery, string[]][] = [
      [{ owner: 'one' }, ['a']],
      [{ owner: '' }, []],
      [{ cwd: '/new' }, ['a']],
      [{ cwd: '/old' }, []],
      [{ parentSessionId: 'a' }, ['b']],
      [{ metadata: { team: 'red' } }, ['a', 'b']],
      [{ metadata: { tags: [1] } }, ['b']],
      [{ search: 'REFUND' }, ['a', 'b']],
      [{ search: 'éclair' }, ['a']],
      [{ search: '%' }, ['b']],
      [{ search: '.*' }, []],
      [{ search: 'refund', owner: 'two' }, ['b']],
    ];

    for (const [query, ids] of expectations) {
      assertEqual((await scene.listIds(query)).sort(), ids, `the sessions for ${JSON.stringify(query)}`);
    }
  },

  'lists what has an owner or else some metadata, once each and in full pages': async (scene) => {
    const scope = { tenant: 'acme', desk: 1 };
    const headers = [
      headerOf('neither', { metadata: { tenant: 'other', desk: 1 } }),
      headerOf('owned', { owner: 'ann' }),
      headerOf('partly', { metadata: { tenant: 'acme' } }),
      headerOf('both', { owner: 'ann', metadata: scope }),
      headerOf('scoped', { metadata: { ...scope, plan: 'free' } }),
    ];
    for (const [index, header] of headers.entries()) await scene.seed(header, [commitAt(1, { at: 9000 - index })]);

    const reach = { owner: 'ann', metadata: scope };
    const { nextCursor: cursor } = await scene.store.list({ reach, limit: 2 });
    const expectations: [ISessionQuery, string[]][] = [
      [{ reach }, ['owned', 'both', 'scoped']],
      [{ reach, limit: 2 }, ['owned', 'both']],
      [{ reach, cursor }, ['scoped']],
      [{ reach, owner: 'ann' }, ['owned', 'both']],
      [{ reach, metadata: { plan: 'free' } }, ['scoped']],
      [{ reach: { owner: 'bob', metadata: { tenant: 'none' } } }, []],
      [{ reach: { owner: 'bob', metadata: {} } }, headers.map(({ sessionId }) => sessionId)],
    ];

    for (const [query, ids] of expectations) {
      assertEqual(await scene.listIds(query), ids, `the sessions for ${JSON.stringify(query)}`);
    }
  },

  'lists and filters by the status that a commit last gave': async (scene) => {
    await scene.seed('empty');
    for (const status of SESSION_STATUSES) {
      await scene.seed(status, [commitAt(1, { summary: { status: 'running' } })]);
      await appendAndClose(scene, status, commitAt(2, { summary: { status } }));
      await appendAndClose(scene, status, commitAt(3, { summary: { name: 'Renamed' } }));
    }

    for (const status of SESSION_STATUSES) {
      const { sessions } = await scene.store.list({ status });
      const found = sessions.map((listing) => [listing.sessionId, listing.status]);
      assertEqual(found, [[status, status]], `the sessions that are ${status}`);
    }
    assertEqual(await scene.listIds({ status: 'idle', owner: 'another' }), [], "another owner's idle sessions");
  },

  'works out the status of a log in format 1, whose commits do not give it': async (scene) => {
    const statuses = async (): Promise<unknown[]> => (await scene.store.list()).sessions.map(({ status }) => status);
    const entryAt = (seq: number, entry: object): ICommit => commitAt(seq, { entries: [{ seq, at: seq, ...entry }] });

    await scene.seed(headerOf('old', { formatVersion: 1 }), [entryAt(1, { type: 'warning', code: 'a', message: 'b' })]);
    await scene.seed(headerOf('senseless', { formatVersion: 1 }), [commitAt(1, { at: 1 })]);
    assertEqual(await statuses(), ['idle', undefined], 'the statuses at first');

    await appendAndClose(
      scene,
      'old',
      entryAt(2, { type: 'turn_queued', turnId: 't', input: 'Hi', source: 'user', driverId: 'd' }),
    );
    assertEqual(await scene.listIds({ status: 'running' }), ['old'], 'the running sessions, once a turn is queued');

    await appendAndClose(scene, 'old', commitAt(3, { summary: { status: 'waiting' } }));
    assertEqual(await statuses(), ['waiting', undefined], 'the statuses once a commit gives one');
  },

  'pages through every session once, the last changed first': async (scene) => {
    const times = { a: 3000, b: 5000, c: 4000, d: 4000, e: 4000, f: 2000 };
    for (const [id, at] of Object.entries(times)) await scene.seed(id, [commitAt(1, { at })]);

    const first = await scene.store.list({ limit: 2 });
    const second = await scene.store.list({ limit: 2, cursor: first.nextCursor });
    const third = await scene.store.list({ limit: 2, cursor: second.nextCursor });
    const rows = [first, second, third].flatMap((page) => page.sessions);

    const updates = rows.map(({ updatedAt }) => updatedAt);
    assertEqual(updates, [5000, 4000, 4000, 4000, 3000, 2000], 'the times');
    assertEqual(rows.map(({ sessionId }) => sessionId).sort(), Object.keys(times), 'the sessions');
    assertEqual(third.nextCursor, undefined, 'the cursor of the last page');
  },

  'leaves out of a later page what was deleted or changed since the first': async (scene) => {
    const times = { a: 5000, b: 4000, c: 3000, d: 2000 };
    for (const [id, at] of Object.entries(times)) await scene.seed(id, [commitAt(1, { at })]);
    const { nextCursor: cursor } = await scene.store.list({ limit: 1 });

    await scene.store.delete('b');
    await appendAndClose(scene, 'c', commitAt(2, { at: 6000 }));
    assertEqual(await scene.listIds({ limit: 1, cursor }), ['d'], 'the second page');
  },

  'refuses a query that makes no sense': async ({ store }) => {
    for (const query of [{ limit: 0 }, { limit: 1001 }, { cursor: 'not a cursor' }]) {
      await assertRejects(() => store.list(query), 'invalid_argument', `list(${JSON.stringify(query)})`);
    }
  },
};
