import { readValue } from '@holdfast/interface/log';
import { defineValue, valueChange } from '@holdfast/interface/session';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { calls, commitsOf, nextEvent, startApp, startSession, tool } from '../testing/harness.fixture.js';

const counter = (name, rest = {}) => defineValue({ name, schema: z.int(), default: 0, scope: 'ledger', ...rest });
const [left, right] = [counter('left'), counter('right')];

const turn = { type: 'turn_queued', turnId: 'more', input: 'More', source: 'agent-wakeup', driverId: 'agent' };

const valuesByCommit = async (store) =>
  (await commitsOf(store))
    .map(({ entries }) => entries.filter(({ type }) => type === 'value_change').map(({ name }) => name))
    .filter((names) => names.length > 0);

it('stores what is due in the commit that made it due', async () => {
  const due = (state) =>
    readValue(state, right) < readValue(state, left) ? [valueChange(right, readValue(state, left))] : [];
  const { session, store } = await startSession([], { extensions: [{ name: 'mirror', values: [left], due }] });

  await session.setValue(left, 3);

  expect(session.getValue(right)).toBe(3);
  expect(await valuesByCommit(store)).toEqual([['left', 'right']]);
});

it('asks what is due at a wake time, in a session that was unloaded meanwhile', async () => {
  const remindAt = counter('remind-at');
  const reminder = {
    type: 'turn_queued',
    turnId: 'reminder',
    input: 'Time',
    source: 'agent-wakeup',
    driverId: 'agent',
  };
  const extension = {
    name: 'reminder',
    tools: [
      tool('remind', 'inspect', async (_input, context) => {
        await context.setValue(remindAt, context.now() + 5000);
        await context.wakeAt(context.now() + 5000);
      }),
    ],
    due: (state, now) => {
      const time = readValue(state, remindAt);
      return time > 0 && time <= now
        ? [valueChange(remindAt, 0), { ...reminder, origin: state.ledger.wakes[0].origin }]
        : [];
    },
  };
  const { app, session, clock } = await startSession([calls('remind'), 'Later', 'Now'], { extensions: [extension] });
  await session.send('Remind me');
  await session.release();

  const ended = nextEvent(await app.session({ sessionId: 's', mode: 'observe' }), 'turn_end');
  await clock.advance(5000);

  expect(await ended).toMatchObject({ turnId: 'reminder', outcome: { response: 'Now' } });
});

it.each([
  ['throws', () => JSON.parse('{'), /failed in due/],
  ['gives something that is no entry', () => [{ type: 'value_change' }], /failed in due: Invalid/],
  ['queues a turn that no message pays for', () => [turn], /needs the origin/],
  ['never comes to rest', () => [{ ...turn, origin: { sessionId: 's', id: 'm' } }], /never stop being due/],
])('reports a due function that %s once, and the session goes on', async (_name, due, message) => {
  const errors = [];
  const { session } = await startSession(['Hello'], {
    extensions: [{ name: 'bad', due }],
    onError: (error) => errors.push(error),
  });

  expect((await session.send('Hi')).response).toBe('Hello');
  expect(errors).toEqual([expect.objectContaining({ code: 'hook_failed', message: expect.stringMatching(message) })]);
});

it('refuses decisions that a handle brings, since they would hold for other senders', async () => {
  const opening = startApp([]).app.session({ extensions: [{ name: 'mine', due: () => [] }] });
  await expect(opening).rejects.toThrow('Give it to createApp');
});

it('offers a tool that has a value and modes only where both allow it, and goes by the default', async () => {
  const isOpen = defineValue({ name: 'is-open', schema: z.boolean(), default: true, scope: 'ledger' });
  const tools = [tool('sketch', 'inspect', undefined, { offeredWhile: isOpen.name, modes: ['plan'] })];
  const { session } = await startSession([], { extensions: [{ name: 'shop', values: [isOpen], tools }] });
  const isOffered = () => session.listRuntimeTools().some(({ name }) => name === 'sketch');

  expect(isOffered()).toBe(false);
  await session.setPermissionMode('plan');
  expect(isOffered()).toBe(true);
});

it('stores several values in one commit, and none if one does not fit', async () => {
  const setBoth = (content) => (_input, context) =>
    context.setValues(valueChange(left, 1), valueChange(right, content));
  const tools = [tool('bad', 'inspect', setBoth('two')), tool('good', 'inspect', setBoth(2))];
  const { session, store } = await startSession([], { tools });

  expect((await session.invokeRuntimeTool('bad')).status).toBe('error');
  expect(session.getValue(left)).toBe(0);

  await session.invokeRuntimeTool('good');
  expect(await valuesByCommit(store)).toEqual([['left', 'right']]);
});

it('offers a tool only while its value is true, whichever tools are active', async () => {
  const isOpen = defineValue({ name: 'is-open', schema: z.boolean(), default: false, scope: 'ledger' });
  const tools = [tool('order', 'inspect', undefined, { offeredWhile: isOpen.name })];
  const { session, model } = await startSession(() => 'Ok', {
    extensions: [{ name: 'shop', values: [isOpen], tools }],
    activeTools: [],
  });

  for (const content of [false, true, false]) {
    await session.setValue(isOpen, content);
    await session.send('Hi');
  }

  expect(model.requests.map((request) => request.tools.map(({ name }) => name))).toEqual([[], ['order'], []]);
});

it('clears the values that ask for it, also while the session waits for its code', async () => {
  const [kept, reset] = [
    counter('kept', { scope: 'branch' }),
    counter('reset', { scope: 'branch', resetsOnClear: true }),
  ];
  const first = startApp([]);
  const session = await first.app.session({ sessionId: 's', extensions: [{ name: 'notes', values: [kept, reset] }] });
  await session.setValue(kept, 1);
  await session.setValue(reset, 1);
  await first.app.close();

  const { app } = startApp([], { store: first.store });
  await (await app.openSession('s')).call('clearHistory', {});

  const after = await app.session({ sessionId: 's', mode: 'observe' });
  expect([after.getValue(kept), after.getValue(reset)]).toEqual([1, 0]);
});

it('lets an extension take over an operation of a built-in feature', async () => {
  const revisePlan = ({ feedback }, { createId }) => {
    const turn = { turnId: createId(), input: `Again: ${feedback}`, source: 'user', driverId: 'owner' };
    return { entries: [{ type: 'turn_queued', ...turn }], result: { status: 'queued', turnId: turn.turnId } };
  };
  const { session } = await startSession(['Ok'], { extensions: [{ name: 'mine', operations: { revisePlan } }] });

  expect((await session.revisePlan('shorter')).messages[0].content).toEqual([{ type: 'text', text: 'Again: shorter' }]);
});
