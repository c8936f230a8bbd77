import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, assertOneWins, listIds, pluck } from './assertions.js';
import { watchLink } from './client.js';
import type { THostCases } from './context.js';

/** The cases for creating, opening, listing and deleting. */
export const sessionCases: THostCases = {
  'each session gets its own id and its own conversation': async ({ create }) => {
    const [first, second] = [await create(), await create()];
    await first.hold();

    assert(first.sessionId !== second.sessionId, 'two different ids');
    assertEqual((await second.session.send('hello')).response, 'Echo: hello', 'the response');
    const counts = [first, second].map(({ session }) => session.getMessages().length);
    assertEqual(counts, [1, 2], 'the numbers of messages');
  },

  'of two that create one id at once, one is refused': async ({ create, host }) => {
    const attempts = [create({ sessionId: 'same' }), create({ sessionId: 'same' })];

    await assertOneWins(attempts, 'session_exists', 'attempt');
    assertEqual(await listIds(host), ['same'], 'the sessions');
  },

  'a bad id, a bad option or an unknown session is refused, and nothing is created': async ({ create, open, host }) => {
    await assertRejects(create({ sessionId: 'no spaces' }), 'invalid_argument', 'creating with a bad id');
    await assertRejects(create({ maxTicks: 0 }), 'invalid_argument', 'creating with a bad option');
    await assertRejects(create({ permissions: { deny: ['bash('] } }), 'invalid_argument', 'creating with a bad rule');
    await assertRejects(open('no spaces'), 'invalid_argument', 'opening a bad id');
    await assertRejects(open('unknown'), 'session_not_found', 'opening an unknown session');
    await assertRejects(() => host.deleteSession('unknown'), 'session_not_found', 'deleting an unknown session');
    await assertRejects(() => host.listSessions({ limit: 0 }), 'invalid_argument', 'listing with a bad limit');

    assertEqual(await listIds(host), [], 'the sessions');
  },

  'a listing has names and previews, the last changed first, in pages': async ({ create, host, clock }) => {
    const first = await create({ sessionId: 'a', name: 'Refunds' });
    for (const sessionId of ['b', 'c']) {
      await clock.advance(1000);
      await create({ sessionId });
    }
    await clock.advance(1000);
    await first.session.send('Refund order 1009');

    const page = await host.listSessions({ limit: 2 });
    const row = { name: 'Refunds', preview: 'Refund order 1009', updatedAt: clock.now(), wakeAt: null };
    assertEqual(pluck(page.sessions, 'sessionId'), ['a', 'c'], 'the first page');
    assertFields(page.sessions[0], row, 'its first row');

    const rest = await host.listSessions({ limit: 2, cursor: page.nextCursor });
    assertEqual([pluck(rest.sessions, 'sessionId'), rest.nextCursor], [['b'], undefined], 'the last page');
  },

  'a listing is filtered by metadata, folder, parent, text and due work': async ({ create, host, clock }) => {
    await create({ sessionId: 'parent', name: 'Big Refund', metadata: { team: 'red', tier: 1 } });
    await create({ sessionId: 'child', parentSessionId: 'parent', metadata: { team: 'blue' } });
    await (await create({ sessionId: 'busy', cwd: '/project' })).hold();

    assertEqual(await listIds(host, { metadata: { team: 'red' } }), ['parent'], 'the sessions with that metadata');
    assertEqual(await listIds(host, { cwd: '/project' }), ['busy'], 'the sessions in that folder');
    assertEqual(await listIds(host, { parentSessionId: 'parent' }), ['child'], 'the children');
    assertEqual(await listIds(host, { search: 'refund' }), ['parent'], 'the sessions that mention the text');
    assertEqual(await listIds(host, { wakeBy: clock.now() }), ['busy'], 'the sessions that have work');
  },

  'deleting a session settles its handles, closes its links and frees its id': async ({ create, open, host }) => {
    const { link, session, hold } = await create({ sessionId: 'doomed' });
    const { updates, until } = await watchLink(link);
    const { completed } = await hold();
    await create({ sessionId: 'kept' });

    await host.deleteSession('doomed');
    await Promise.allSettled([completed]);
    const closed = await until(() => updates.find(({ type }) => type === 'closed'));

    const [late] = await Promise.allSettled([session.rename('Late')]);
    assertEqual(late.status, 'rejected', 'an operation on the deleted session');
    await assertRejects(open('doomed'), 'session_not_found', 'opening the deleted session');
    assertEqual(await listIds(host), ['kept'], 'the sessions');

    assertEqual((await create({ sessionId: 'doomed' })).session.getMessages(), [], 'the messages under the reused id');
    assertEqual(updates.at(-1), closed, "the old link's last update");
  },
};
