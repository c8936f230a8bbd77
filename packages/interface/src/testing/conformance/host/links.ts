import { OPERATIONS } from '../../../session/contract/operations.js';
import { READS } from '../../../session/contract/reads.js';
import { applyUpdate } from '../../../session/link/apply-update.js';
import type { ISessionLink } from '../../../session/ports/link.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { pluck } from './assertions.js';
import { callUnchecked, watchLink } from './client.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

/** The cases for `ISessionLink`. */
export const linkCases: THostCases = {
  'a watch starts with the state, and has the updates of a call by the time that resolves': async ({ create }) => {
    const { link, sessionId } = await create();
    const { updates, entries } = await watchLink(link);

    const [first] = updates;
    assert(first?.type === 'state', 'the state to have come by the time that watch resolves');
    assertEqual(first.state.header.sessionId, sessionId, "the state's session");

    await link.call('rename', { name: 'Seen' });
    const isSeen = entries().some((entry) => entry.type === 'info_change' && entry.name === 'Seen');
    assert(isSeen, "the watcher to have had the call's entry");
  },

  'stopping one watch of a link leaves another alone': async ({ create }) => {
    const { link } = await create();
    const [stopped, kept] = [await watchLink(link), await watchLink(link)];

    stopped.stop();
    await link.call('rename', { name: 'Seen' });
    assertEqual([stopped.entries().length, kept.entries().length], [0, 1], 'the entries that each watch had');
  },

  'two clients get the same entries, with no gap, and end in the same state': async ({ create, open }) => {
    const first = await create();
    const second = await open(first.sessionId);
    const watchers = [await watchLink(first.link), await watchLink(second.link)] as const;
    const start = first.session.getState().seq;

    const results = await Promise.all([first.session.send('hello'), second.session.send(SAY.think)]);
    for (const { turnId } of results)
      await Promise.all([first, second].map(({ waitFor }) => waitFor('turn_end', turnId)));

    const end = first.session.getState().seq;
    for (const { until, entries } of watchers) await until(() => entries().find(({ seq }) => seq === end));

    const [mine, theirs] = [watchers[0].entries(), watchers[1].entries()];
    const expected = Array.from({ length: end - start }, (_, index) => start + index + 1);
    assertEqual(pluck(mine, 'seq'), expected, 'the numbers of the entries');
    assertEqual(theirs, mine, "the second client's entries");
    assertEqual(second.session.getState(), first.session.getState(), "the second client's state");
    assertEqual((await open(first.sessionId)).session.getState(), first.session.getState(), "the host's state");
  },

  'a watcher that rejoins from any cursor gets exactly the commits that it missed': async ({ create, open }) => {
    const { link, session, sessionId } = await create();
    const all = await watchLink(link);
    await session.send('hello');
    await session.rename('Last');

    const other = await open(sessionId);
    const marks = all.updates.filter((update) => 'cursor' in update);

    for (const [index, { cursor }] of marks.entries()) {
      const rejoined = await watchLink(other.link, cursor);
      rejoined.stop();

      const missed = marks.slice(index + 1).flatMap((update) => (update.type === 'commit' ? update.entries : []));
      const hasOnlyCommits = rejoined.updates.every(({ type }) => type === 'commit');
      assert(hasOnlyCommits, 'only commits after a known cursor');
      assertEqual(rejoined.entries(), missed, `the entries after cursor ${index}`);
    }
  },

  'a watcher that rejoins during a reply gets that reply from its start': async ({ create, open }) => {
    const { link, session, sessionId, hold } = await create();
    const early = await watchLink(link);
    early.stop();
    await hold();

    const rejoined = await watchLink((await open(sessionId)).link, early.cursor());
    const [first] = early.updates;
    assert(first?.type === 'state', 'a watch to start with the state');

    const state = rejoined.updates.reduce(applyUpdate, first.state);
    assertEqual(READS.getState(state), session.getState(), 'the state after rejoining');
  },

  'a cursor that is made up, or from a deleted session with the same id, gets the state': async ({ create, host }) => {
    const older = await create({ sessionId: 'reused' });
    await older.session.rename('Older');
    const stale = (await watchLink(older.link)).cursor();
    await host.deleteSession('reused');

    const newer = await create({ sessionId: 'reused' });
    await newer.session.rename('Newer');
    await newer.session.send('hello');

    for (const cursor of [stale, 'made-up', '999999:0']) {
      const { updates } = await watchLink(newer.link, cursor);
      assertEqual(updates[0]?.type, 'state', `the first update after the cursor ${cursor}`);
    }
  },

  'calls with one requestId take effect once and get the same turn, on any link': async ({ create, open, model }) => {
    const first = await create();
    const second = await open(first.sessionId);
    const submit = (link: ISessionLink): Promise<{ turnId: string }> =>
      link.call('submit', { input: 'once' }, { requestId: 'request-1' });

    const results = await Promise.all([submit(first.link), submit(first.link), submit(second.link)]);
    assertEqual(new Set(pluck(results, 'turnId')).size, 1, 'the number of turns');

    await first.waitFor('turn_end');
    await first.session.shutdown();
    const later = await open(first.sessionId);
    assertEqual((await submit(later.link)).turnId, results[0].turnId, 'the turn after opening again');

    await later.session.send('last');
    assertEqual(model.requests.length, 2, 'the number of requests');
  },

  'a repeated request does not undo or stop what came after it': async ({ create }) => {
    const { link, session, hold } = await create();
    const sendBoth = async (): Promise<void> => {
      await link.call('rename', { name: 'First' }, { requestId: 'rename-1' });
      await link.call('abort', {}, { requestId: 'abort-1' });
    };

    await hold();
    await sendBoth();
    await session.rename('Second');
    await hold();
    await sendBoth();

    assertEqual([session.getInfo().name, session.isRunning()], ['Second', true], 'the name and isRunning');
  },

  'an unknown operation or unknown arguments are refused, and the link goes on working': async ({ create }) => {
    const { link, session } = await create();

    for (const name of ['explode', 'constructor']) {
      await assertRejects(() => callUnchecked(link, name, {}), 'unknown_operation', `the operation ${name}`);
    }
    for (const name of Object.keys(OPERATIONS)) {
      const call = (): Promise<unknown> => callUnchecked(link, name, { stray: 1 });
      await assertRejects(call, 'invalid_argument', `${name} with a stray argument`);
    }

    assertEqual((await session.send('hello')).response, 'Echo: hello', 'the response');
  },

  'a closed link refuses calls, and other links go on': async ({ create, open }) => {
    const first = await create();
    const second = await open(first.sessionId);
    await first.link.close();
    await first.link.close();

    await assertRejects(() => first.link.call('rename', { name: 'Late' }), 'session_closed', 'a call on a closed link');
    assertEqual((await second.session.send('hello')).response, 'Echo: hello', 'the response');
    assertEqual(first.eventsOf('turn_end'), [], 'what the closed link was sent');
  },

  'open gives a link to another session, which outlives the first': async ({ create }) => {
    const [{ link }, other] = [await create(), await create()];
    await assertRejects(() => link.open('missing'), 'session_not_found', 'opening an unknown session');

    const opened = await link.open(other.sessionId);
    await link.close();
    await opened.call('rename', { name: 'Reached' });
    await opened.close();

    assertEqual(opened.sessionId, other.sessionId, 'the session of the new link');
    assertEqual((await other.waitFor('info_change')).name, 'Reached', 'the name');
  },
};
