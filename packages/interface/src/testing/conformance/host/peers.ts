import { assertEqual, assertRejects } from '../suite.js';
import { assertRefused } from './assertions.js';
import { DRIVER, OUTSIDER, type THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

/** The cases for `ISessionPeers`. */
export const peerCases: THostCases = {
  'a message becomes one turn that says where it is from, however often its request is sent': async ({ create }) => {
    const parent = await create();
    const child = await create({ parentSessionId: parent.sessionId });
    const notify = (): Promise<unknown> => child.link.call('notifyParent', { input: 'one' }, { requestId: 'once' });
    assertEqual(await notify(), await notify(), 'the first result');

    const { turnId } = await child.session.sendToPeer(parent.sessionId, 'two');
    await parent.waitFor('turn_end', turnId);

    const turns = parent.eventsOf('turn_queued').map(({ input, source, peer }) => [input, source, peer?.sessionId]);
    const expected = ['one', 'two'].map((input) => [input, 'peer', child.sessionId]);
    assertEqual(turns, expected, "the parent's turns");
  },

  "a peer's text grants no permission": async ({ create, effects }) => {
    const [sender, receiver] = [await create({ permissionMode: 'bypassPermissions' }), await create()];

    const { turnId } = await sender.session.sendToPeer(receiver.sessionId, SAY.call('launch'));

    const { toolName } = await receiver.waitFor('permission_request', turnId);
    assertEqual([toolName, effects], ['launch', []], 'what waits for approval, and what ran');
  },

  'no message crosses to another principal, and a driver cannot pass for a peer': async ({ as }) => {
    const theirs = await (await as({ ...OUTSIDER, access: 'drive' })).create();
    const { session, link } = await (await as(DRIVER)).create();

    for (const sessionId of [theirs.sessionId, 'nobody']) {
      await assertRefused(session, () => session.sendToPeer(sessionId, 'hi'), 'session_not_found', 'the message');
    }
    await assertRejects(session.notifyParent('hi'), 'wrong_state', 'a message to no parent');
    await assertRejects(link.call('submit', { input: 'hi', peer: { sessionId: 'boss' } }), 'forbidden', 'a forgery');
    assertEqual((await theirs.session.readHistory()).messages, [], "the other principal's messages");
  },
};
