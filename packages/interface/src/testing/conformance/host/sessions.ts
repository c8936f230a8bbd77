import type { ISessionHost } from '../../../session/ports/host.js';
import type { ISessionQuery } from '../../../session/ports/listing.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import type { IHostCase } from './scene.js';
import { watchLink } from './watcher.js';

/** The ids on the first page of a listing. */
export async function listIds(host: ISessionHost, query?: ISessionQuery): Promise<string[]> {
  return (await host.listSessions(query)).sessions.map(({ sessionId }) => sessionId);
}

/** The cases for creating, opening, listing and deleting. */
export const sessionCases: IHostCase[] = [
  {
    name: 'each session gets its own id and its own conversation',
    async run({ create }): Promise<void> {
      const [first, second] = [await create(), await create()];
      await first.hold();

      assert(first.sessionId !== second.sessionId, 'two different ids');
      assertEqual((await second.session.send('hello')).response, 'Echo: hello', 'the response');
      assertEqual(
        [first, second].map(({ session }) => session.getMessages().length),
        [1, 2],
        'the numbers of messages',
      );
    },
  },
  {
    name: 'of two that create one id at once, one is refused',
    async run({ create, host }): Promise<void> {
      const attempts = [create({ sessionId: 'same' }), create({ sessionId: 'same' })];
      const statuses = (await Promise.allSettled(attempts)).map(({ status }) => status);

      assertEqual(statuses.sort(), ['fulfilled', 'rejected'], 'what became of the attempts');
      await assertRejects(Promise.all(attempts), 'session_exists', 'the later attempt');
      assertEqual(await listIds(host), ['same'], 'the sessions');
    },
  },
  {
    name: 'a bad id, a bad option or an unknown session is refused, and nothing is created',
    async run({ create, open, host }): Promise<void> {
      await assertRejects(create({ sessionId: 'no spaces' }), 'invalid_argument', 'creating with a bad id');
      await assertRejects(create({ maxTicks: 0 }), 'invalid_argument', 'creating with a bad option');
      await assertRejects(create({ permissions: { deny: ['bash('] } }), 'invalid_argument', 'creating with a bad rule');
      await assertRejects(open('no spaces'), 'invalid_argument', 'opening a bad id');
      await assertRejects(open('unknown'), 'session_not_found', 'opening an unknown session');
      await assertRejects(() => host.deleteSession('unknown'), 'session_not_found', 'deleting an unknown session');
      await assertRejects(() => host.listSessions({ limit: 0 }), 'invalid_argument', 'listing with a bad limit');

      assertEqual(await listIds(host), [], 'the sessions');
    },
  },
  {
    name: 'a listing has names and previews, the last changed first, in pages',
    async run({ create, host, clock }): Promise<void> {
      const first = await create({ sessionId: 'a', name: 'Refunds' });
      for (const sessionId of ['b', 'c']) {
        await clock.advance(1000);
        await create({ sessionId });
      }
      await clock.advance(1000);
      await first.session.send('Refund order 1009');

      const page = await host.listSessions({ limit: 2 });
      const { name, preview, updatedAt, wakeAt } = page.sessions[0] ?? {};
      assertEqual(
        page.sessions.map(({ sessionId }) => sessionId),
        ['a', 'c'],
        'the first page',
      );
      assertEqual(
        [name, preview, updatedAt, wakeAt],
        ['Refunds', 'Refund order 1009', clock.now(), null],
        'its first row',
      );

      const rest = await host.listSessions({ limit: 2, cursor: page.nextCursor });
      assertEqual(
        [rest.sessions.map(({ sessionId }) => sessionId), rest.nextCursor],
        [['b'], undefined],
        'the last page',
      );
    },
  },
  {
    name: 'a listing is filtered by metadata, folder, parent, text and due work',
    async run({ create, host, clock }): Promise<void> {
      await create({ sessionId: 'parent', name: 'Big Refund', metadata: { team: 'red', tier: 1 } });
      await create({ sessionId: 'child', parentSessionId: 'parent', metadata: { team: 'blue' } });
      await (await create({ sessionId: 'busy', cwd: '/project' })).hold();

      assertEqual(await listIds(host, { metadata: { team: 'red' } }), ['parent'], 'the sessions with that metadata');
      assertEqual(await listIds(host, { cwd: '/project' }), ['busy'], 'the sessions in that folder');
      assertEqual(await listIds(host, { parentSessionId: 'parent' }), ['child'], 'the children');
      assertEqual(await listIds(host, { search: 'refund' }), ['parent'], 'the sessions that mention the text');
      assertEqual(await listIds(host, { wakeBy: clock.now() }), ['busy'], 'the sessions that have work');
    },
  },
  {
    name: 'deleting a session settles its handles, closes its links and frees its id',
    async run({ create, open, host }): Promise<void> {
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

      assertEqual(
        (await create({ sessionId: 'doomed' })).session.getMessages(),
        [],
        'the messages under the reused id',
      );
      assertEqual(updates.at(-1), closed, "the old link's last update");
    },
  },
];
