import type { ICaller } from '../../../session/ports/host.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertFields, callStatusesOf, linesOf, listIds, pluck, resultOf } from './assertions.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

const CUSTOMER: ICaller = { principal: 'customer', access: 'chat', metadata: { tenant: 'acme' } };
const STRANGER: ICaller = { principal: 'stranger', access: 'chat', metadata: { tenant: 'other' } };
const STAFF: ICaller = { principal: 'staff', access: 'drive', scope: { tenant: 'acme' } };
const OTHER_STAFF: ICaller = { principal: 'other-staff', access: 'admin', scope: { tenant: 'other' } };

/** The cases for customers and staff: what each reaches, does and sees, and that the log says who acted. */
export const callerCases: THostCases = {
  "staff reach the sessions of their scope, and a caller's metadata wins over what it sends": async ({ as }) => {
    const [staff, outsider] = [await as(STAFF), await as(OTHER_STAFF)];
    const { sessionId } = await (await as(CUSTOMER)).create({ metadata: { tenant: 'other' } });
    const own = await outsider.create({ metadata: { tenant: 'acme' } });

    assertFields(
      (await staff.open(sessionId)).session.getInfo(),
      { owner: 'customer', metadata: { tenant: 'acme' } },
      'the info',
    );
    await assertRejects(outsider.open(sessionId), 'session_not_found', 'opening outside the scope');
    await assertRejects(
      () => outsider.host.deleteSession(sessionId),
      'session_not_found',
      'deleting outside the scope',
    );
    assertEqual(
      [await listIds(staff.host), await listIds(outsider.host)],
      [[sessionId], [own.sessionId]],
      'what each lists',
    );
  },

  'a list for staff has their own sessions too, and one for a customer has no fork that staff made': async ({ as }) => {
    const [customer, staff] = [await as(CUSTOMER), await as(STAFF)];
    const earlier = await (await as({ principal: STAFF.principal, access: 'drive' })).create();
    const { sessionId } = await customer.create();
    const fork = await (await staff.open(sessionId)).session.fork();

    assertEqual(
      (await listIds(staff.host)).sort(),
      [earlier.sessionId, sessionId, fork.getSessionId()].sort(),
      "staff's list",
    );
    assertEqual(await listIds(customer.host), [sessionId], "the customer's list");
  },

  "a chat caller's names for sessions are its own": async ({ as }) => {
    const [customer, stranger] = [await as(CUSTOMER), await as(STRANGER)];
    const mine = await customer.create({ sessionId: 'chat' });
    await mine.session.send('hello');

    await assertRejects(stranger.open('chat'), 'session_not_found', "opening another's name");
    await assertRejects(stranger.open(mine.sessionId), 'session_not_found', "opening another's id");
    for (const sessionId of ['chat', mine.sessionId]) {
      assertEqual((await stranger.create({ sessionId })).session.getMessages(), [], 'a new session under that name');
    }
    assertEqual(
      linesOf((await customer.open('chat')).session.getMessages()),
      ['user: hello', 'assistant: Echo: hello'],
      'its own',
    );
  },

  'a chat caller sees the conversation, of a call only its name and status, and converges': async ({ as }) => {
    const customer = await as(CUSTOMER);
    const first = await customer.create();
    await first.session.send(SAY.think);
    const { messages, usage } = await first.session.send(SAY.call('look', 'shelf'));
    await assertRejects(first.session.send(SAY.fail), 'model_failed', 'the turn whose model fails');

    assertFields(messages[2], { role: 'tool', content: [] }, 'the result');
    assertEqual(
      [usage, first.session.listRuntimeTools(), first.session.getInfo().metadata],
      [{}, [], {}],
      'what is hidden',
    );
    assertEqual(
      (await customer.open(first.sessionId)).session.getState(),
      first.session.getState(),
      "a late client's state",
    );

    const seen = JSON.stringify([first.events, await first.session.readHistory()]);
    for (const hidden of ['Let me', 'out of order', '"target"', 'Tokens":1', 'conformance suite']) {
      assert(!seen.includes(hidden), `a chat caller not to get ${hidden}`);
    }
  },

  'staff find a waiting call, edit it and approve it, which its customer cannot': async ({ as, effects }) => {
    const staff = await as(STAFF);
    const customer = await (await as(CUSTOMER)).create();
    const { promptId, completed } = await customer.prompt('change', 'much');
    await assertRejects(customer.session.resolvePermission(promptId, 'allow'), 'forbidden', "the customer's approval");

    const [waiting] = (await staff.host.listSessions({ status: 'waiting' })).sessions;
    assertFields(waiting?.prompts?.[0], { promptId, input: { target: 'much' } }, 'the listed prompt');

    const { session } = await staff.open(customer.sessionId);
    const unfit = session.resolvePermission(promptId, 'allow', { input: { target: 1 } });
    await assertRejects(unfit, 'invalid_argument', 'an edit that does not fit');
    await session.resolvePermission(promptId, 'allow', { input: { target: 'little' } });

    assertEqual([callStatusesOf(await completed), effects], [['ok'], ['changed little']], 'the call');
    const acts = (await session.readHistory()).entries.filter(
      ({ type }) => type === 'turn_queued' || type === 'prompt_resolved',
    );
    assertEqual(pluck(acts, 'by'), ['customer', 'staff'], 'who acted');
  },

  'a customer approves, once, a call that its tool leaves to them, and cannot then hide it': async ({
    as,
    effects,
  }) => {
    const { session, prompt: start } = await (await as(CUSTOMER)).create();
    const harmless = await session.send('hello');
    await session.rewind(harmless.turnId);

    const { prompt, promptId, turnId, completed } = await start('reserve', 'table');
    assertFields(prompt, { userMayApprove: true, input: { target: 'table' } }, 'the prompt');
    await assertRejects(session.resolvePermission(promptId, 'allow-session'), 'forbidden', 'a grant');
    await assertRejects(
      session.resolvePermission(promptId, 'allow', { input: { target: 'all' } }),
      'forbidden',
      'an edit',
    );
    await session.resolvePermission(promptId, 'allow');

    assertEqual(
      [linesOf((await completed).messages)[2], effects],
      ['tool: reserved table', ['reserved table']],
      'the call',
    );
    await assertRejects(session.rewind(turnId), 'forbidden', 'going back past an effect');
  },

  'a signal counts once, whether it comes early, late or twice, and must fit': async ({ create }) => {
    const { session, until, eventsOf } = await create();
    await session.sendSignal('paid', 1);
    await session.sendSignal('paid', 1);
    assertEqual((await session.send(SAY.call('settle', 'paid'))).response, 'Saw: settled 1', 'the first reply');

    const { turnId } = await session.submit(SAY.call('settle', 'paid'));
    await until(() => eventsOf('tool_suspended')[1]);
    await session.sendSignal('paid', 1);
    await assertRejects(session.sendSignal('paid', 'much'), 'invalid_argument', 'a signal that does not fit');
    assertEqual([session.isRunning(), session.getOpenPrompts()], [true, []], 'the wait and the prompts');

    await session.sendSignal('paid', 2);
    assertEqual((await resultOf(session, turnId)).response, 'Saw: settled 2', 'the second reply');
  },
};
