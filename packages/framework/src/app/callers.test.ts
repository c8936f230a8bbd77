import { sessionFromLink } from '@holdfast/interface/session';
import { suspend } from '@holdfast/interface/tool';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { backgroundWork, createMemoryBudget } from '../index.js';
import {
  afterCrash,
  entriesIn,
  lastText,
  never,
  nextEvent,
  nextPrompt,
  resultsIn,
  startApp,
  startSession,
  tool,
} from '../testing/harness.fixture.js';

const ANN = { principal: 'ann', access: 'chat', metadata: { tenant: 'acme' } };
const STAFF = { principal: 'sam', access: 'drive', scope: { tenant: 'acme' } };

const create = async (app, caller) => sessionFromLink(await app.createSession({}, caller));
const open = async (app, session, caller) => sessionFromLink(await app.openSession(session.getSessionId(), {}, caller));
const worker = () => backgroundWork({ agents: [{ name: 'worker', description: 'Works', instructions: 'Work.' }] });

/** Calls the tool that the input names, and then repeats its result. */
function obey(request) {
  if (request.messages.at(-1).role === 'tool') return lastText(request) || 'Done';

  const [toolName, task] = lastText(request).split(/\s/);
  return { calls: [{ toolName, input: toolName === 'agent' ? { agent: 'worker', task } : { amount: 100 } }] };
}

describe('a scope', () => {
  it.each([[{}], [{ tenant: undefined }], [{ tenant: null }]])('is refused if it is %j', async (scope) => {
    const { app } = await startSession([]);
    const caller = { ...STAFF, scope };

    await expect(app.listSessions({}, caller)).rejects.toMatchObject({ code: 'invalid_argument' });
    await expect(app.openSession('s', {}, caller)).rejects.toMatchObject({ code: 'invalid_argument' });
  });

  it("does not reach its customer's other sessions through a message", async () => {
    const { app } = startApp([]);
    const [inside, outside] = [await create(app, ANN), await create(app, { ...ANN, metadata: { tenant: 'other' } })];

    const sending = (await open(app, inside, STAFF)).sendToPeer(outside.getSessionId(), 'Hello');
    await expect(sending).rejects.toMatchObject({ code: 'session_not_found' });
  });
});

it("holds a tool's message to the scope of the caller who set it off", async () => {
  const ask = tool('ask', 'inspect', () => suspend({ type: 'turn', sessionId: 'theirs', input: 'Hello' }), {
    resume: (_input, { outcome }) => outcome.error?.code,
  });
  const { app } = startApp(obey, { tools: [ask] });
  await app.session({ sessionId: 'theirs', metadata: { tenant: 'other' } });
  const staff = await open(app, await app.session({ metadata: { tenant: 'acme' } }), STAFF);

  expect((await staff.send('ask')).response).toBe('session_not_found');
});

it("hides from a customer a hook's files, and keeps staff's messages from its rewind", async () => {
  const attachments = [{ mediaType: 'text/plain', data: btoa('Owes us money'), name: 'crm.txt' }];
  const { app } = startApp(() => 'Hi', {
    extensions: [{ name: 'crm', hooks: { beforeTurn: () => ({ attachments }) } }],
  });
  const customer = await create(app, ANN);
  const { turnId, messages } = await customer.send('Hello');
  await (await open(app, customer, STAFF)).send('No refunds here');

  expect(messages[0].content).toEqual([{ type: 'text', text: 'Hello' }]);
  await expect(customer.rewind(turnId)).rejects.toMatchObject({ code: 'forbidden' });
});

describe('can', () => {
  it('is asked about the session that a fork or a message would reach', async () => {
    let isOpen = true;
    const can = ({ operation, header }) => isOpen || (operation !== 'createSession' && header.sessionId !== 'closed');
    const { app } = startApp([], { can });
    const staff = await create(app, STAFF);
    await app.createSession({ sessionId: 'closed' }, STAFF);
    isOpen = false;

    await expect(staff.fork()).rejects.toMatchObject({ code: 'forbidden' });
    await expect(staff.sendToPeer('closed', 'Hello')).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('narrows operations, commands, openings and listings, and is not asked about subagents', async () => {
    const can = ({ caller, operation, prompt, header }) =>
      caller.principal !== 'intern' ? operation !== 'rename' && !(prompt?.input.amount > 50) : header === undefined;
    const { app } = startApp(obey, {
      can,
      tools: [tool('refund', 'execute'), tool('look', 'inspect')],
      extensions: [worker()],
    });
    const customer = await create(app, ANN);
    const staff = await open(app, customer, STAFF);
    const forbidden = { code: 'forbidden' };

    expect((await customer.send('agent look')).response).toBe('look ran');
    await expect(staff.executeCommand('/rename Mine')).rejects.toMatchObject(forbidden);
    await expect(open(app, customer, { ...STAFF, principal: 'intern' })).rejects.toMatchObject(forbidden);
    expect((await app.listSessions({}, { ...STAFF, principal: 'intern' })).sessions).toEqual([]);

    await customer.submit('refund');
    await expect(staff.resolvePermission((await nextPrompt(staff)).promptId, 'allow')).rejects.toMatchObject(forbidden);
  });

  it.each([() => JSON.parse('{'), () => Promise.reject(new Error('Away')), () => 'yes', async () => undefined])(
    'says no unless it gives true (%#)',
    async (can) => {
      const { app } = startApp([], { can, onError: () => {} });
      await expect(app.createSession({}, STAFF)).rejects.toMatchObject({ code: 'forbidden' });
    },
  );
});

describe('contextFor', () => {
  const whoami = (name, effect) => tool(name, effect, (_input, { context }) => context.token);
  const options = (contextFor = ({ principal }) => ({ token: `token-of-${principal}` })) => ({
    contextFor,
    tools: [whoami('look', 'inspect'), whoami('refund', 'execute')],
    extensions: [worker()],
  });

  it("gives each turn and its subagents its own sender's credentials", async () => {
    const { app } = startApp(obey, options());
    const customer = await create(app, ANN);
    const [staff, own] = [await open(app, customer, STAFF), await open(app, customer)];

    const results = [
      await customer.send('look'),
      await staff.send('look'),
      await staff.send('agent look'),
      await own.send('look'),
    ];
    expect(results.map(({ response }) => response)).toEqual(
      ['ann', 'sam', 'sam', 'ann'].map((name) => `token-of-${name}`),
    );
  });

  it('is asked again after a restart, for the sender and not the approver, and is never stored', async () => {
    const first = startApp(
      obey,
      options(() => ({ token: 'old-secret' })),
    );
    const customer = await create(first.app, ANN);
    const { turnId } = await customer.submit('refund');
    const { promptId } = await nextPrompt(customer);
    expect(JSON.stringify(await entriesIn(first.store, customer.getSessionId()))).not.toContain('old-secret');

    const { app } = startApp(obey, { ...options(), store: await afterCrash(first.store) });
    const staff = await open(app, customer, STAFF);
    await staff.resolvePermission(promptId, 'allow');

    expect((await (await staff.getTurn(turnId)).completed).response).toBe('token-of-ann');
  });

  it("keeps a customer's words out of a turn that has staff's credentials", async () => {
    const { app } = startApp(obey, options());
    const customer = await create(app, ANN);
    const staff = await open(app, customer, STAFF);
    await staff.submit('refund');
    const queued = await staff.submit('look');
    await nextPrompt(staff);

    const { messageId } = await customer.inject('look');
    await expect(customer.updateTurn(queued.turnId, 'refund')).rejects.toMatchObject({ code: 'forbidden' });
    await staff.abort();

    expect((await (await customer.getTurn(messageId)).completed).response).toBe('token-of-ann');
  });

  it("lets nobody steer another's subagent, or take over an injected message's id", async () => {
    const { app } = startApp(obey, options());
    const customer = await create(app, ANN);
    const [staff, other] = [
      await open(app, customer, STAFF),
      await open(app, customer, { ...STAFF, principal: 'ida' }),
    ];
    await staff.submit('agent refund');
    const { from } = await nextPrompt(staff);
    const { messageId } = await staff.inject('look');

    await expect(other.sendBackgroundTask(from.taskId, 'look')).rejects.toMatchObject({ code: 'forbidden' });
    await expect(customer.submit('look', { turnId: messageId })).rejects.toMatchObject({ code: 'invalid_argument' });
    expect((await app.listSessions({ status: 'waiting' }, STAFF)).sessions).toHaveLength(1);
  });

  it('keeps a wake-up for later if it throws', async () => {
    const contextFor = vi.fn(() => ({}));
    const hooks = { beforeTurn: (_turn, context) => context.wakeAt(context.now() + 1000), onWake: vi.fn() };
    const { session, clock } = await startSession(['Hi'], {
      contextFor,
      extensions: [{ name: 'alarm', hooks }],
      onError: () => {},
    });
    await session.send('Hello');

    contextFor.mockRejectedValueOnce(new Error('Away'));
    await clock.advance(1000);
    expect(hooks.onWake).not.toHaveBeenCalled();

    await clock.advance(300_000);
    expect(hooks.onWake).toHaveBeenCalledOnce();
  });

  it('fails the turn before any model call if it throws, and tells the logger why but not the customer', async () => {
    const { app, model, logged } = startApp(
      obey,
      options(() => Promise.reject(new Error('vault at 10.0.0.7'))),
    );

    const error = await (await create(app, ANN)).send('look').catch((thrown) => thrown);

    expect([error.code, error.message.includes('vault'), model.requests]).toEqual(['hook_failed', false, []]);
    expect(logged.splice(0)).toEqual([expect.objectContaining({ message: expect.stringContaining('vault') })]);
  });
});

describe('approvals', () => {
  it('are decided by the tool from its input, within the rules', async () => {
    const approval = ({ amount }) => (amount < 10 ? 'none' : amount < 50 ? 'user' : 'staff');
    const refund = tool('refund', 'execute', undefined, { approval });
    const askedFor = async (amount, options) => {
      const { session } = await startSession([{ calls: [{ toolName: 'refund', input: { amount } }] }, 'Done'], {
        tools: [refund],
        ...options,
      });
      const prompt = await Promise.race([nextPrompt(session), session.send('Go').then(() => undefined, never)]);
      return prompt ? (prompt.userMayApprove ? 'user' : 'staff') : 'none';
    };

    expect([await askedFor(5), await askedFor(20), await askedFor(90)]).toEqual(['none', 'user', 'staff']);
    expect(await askedFor(90, { permissionMode: 'bypassPermissions' })).toBe('staff');
    for (const amount of [5, 20]) expect(await askedFor(amount, { permissions: { ask: ['refund'] } })).toBe('staff');
  });

  it('judge an edit again, log both versions, and tell the model', async () => {
    const pay = tool('pay', 'execute', ({ to }) => `Paid ${to}`, {
      subjects: ({ to }) => [{ kind: 'command', value: to }],
    });
    const script = [{ calls: [{ toolName: 'pay', input: { to: 'ann' } }] }, 'Done'];
    const { session, store, model } = await startSession(script, { tools: [pay], permissions: { deny: ['pay(eve)'] } });
    const turn = await session.submit('Go');
    const { promptId } = await nextPrompt(session);

    await expect(session.resolvePermission(promptId, 'allow', { input: { to: 'eve' } })).rejects.toMatchObject({
      code: 'forbidden',
    });
    await session.resolvePermission(promptId, 'allow', { input: { to: 'bo' } });

    expect(resultsIn(await turn.completed)).toEqual([['ok', 'Paid bo']]);
    expect(JSON.stringify(model.requests[1].messages.at(-1))).toMatch(/approver changed.*bo/);
    const logged = (await entriesIn(store)).flatMap((entry) =>
      entry.promptId ? [entry.input ?? entry.resolution.input] : [],
    );
    expect(logged).toEqual([{ to: 'ann' }, { to: 'bo' }]);
  });

  it("take an edit to a subagent's call, and none that a hook would change", async () => {
    const cap = {
      name: 'cap',
      hooks: { beforeTool: ({ input }) => (input.amount > 500 ? { input: { amount: 500 } } : undefined) },
    };
    const refund = tool('refund', 'execute', ({ amount }) => `Refunded ${amount}`);
    const { session } = await startSession(obey, { tools: [refund], extensions: [worker(), cap] });
    const allow = async (amount) =>
      session.resolvePermission((await nextPrompt(session)).promptId, 'allow', { input: { amount } });
    const respond = async (input, amount) => (await Promise.all([session.send(input), allow(amount)]))[0].response;

    expect(await respond('agent refund', 20)).toMatch(/^Refunded 20/);
    expect(await respond('agent refund', 900)).toContain('a hook would change');
    await expect(respond('refund', 900)).rejects.toMatchObject({ code: 'forbidden' });
    expect(session.getOpenPrompts()).toHaveLength(1);
  });

  it('reach onPrompt after a crash just after their commit, and again if it fails', async () => {
    const withHook = (onPrompt) => ({
      tools: [tool('refund', 'execute')],
      extensions: [{ name: 'webhook', hooks: { onPrompt } }],
    });
    const first = await startSession(obey, withHook(never));
    await first.session.submit('refund');
    const { promptId } = await nextPrompt(first.session);

    const onPrompt = vi.fn().mockRejectedValueOnce(new Error('The webhook is down'));
    const { app, clock, logged } = startApp(obey, { ...withHook(onPrompt), store: await afterCrash(first.store) });
    await app.recover();
    await clock.waitForTimer(({ delayMs }) => delayMs === 1000);
    await clock.advance(3_600_000);

    expect(onPrompt.mock.calls.map(([prompt]) => prompt.promptId)).toEqual([promptId, promptId]);
    expect(logged.splice(0)).toHaveLength(1);
  });
});

describe('a signal', () => {
  const settle = tool(
    'settle',
    'inspect',
    (_input, { now }) => suspend({ type: 'signal', key: 'paid', until: now() + 5000, schema: z.int() }),
    {
      resume: (_input, { type, payload }) => `${type} ${payload}`,
    },
  );

  it('reaches its call after a restart', async () => {
    const first = await startSession(obey, { tools: [settle] });
    const suspended = nextEvent(first.session, 'tool_suspended');
    const { turnId } = await first.session.submit('settle');
    await suspended;

    const session = await startApp(obey, { tools: [settle], store: await afterCrash(first.store) }).app.session({
      sessionId: 's',
    });
    await session.sendSignal('paid', 7);
    expect((await (await session.getTurn(turnId)).completed).response).toBe('signal 7');
  });

  it("that comes after its call has given up is not the next call's, and one that did not fit may be sent again", async () => {
    const { session, clock } = await startSession(obey, { tools: [settle] });
    const startWaiting = async (type) => (await Promise.all([session.submit('settle'), nextEvent(session, type)]))[0];

    const first = await startWaiting('tool_suspended');
    await clock.advance(5000);
    await first.completed;
    expect([await session.sendSignal('paid', 1), await session.sendSignal('paid', 1)]).toEqual([
      { status: 'late' },
      { status: 'repeated' },
    ]);

    await session.sendSignal('paid', 'two', { signalId: 'event' });
    const second = await startWaiting('signal_refused');
    await session.sendSignal('paid', 2, { signalId: 'event' });
    expect((await second.completed).response).toBe('signal 2');
  });

  it('that came early and does not fit leaves the wait open until its deadline', async () => {
    const { session, clock } = await startSession(obey, { tools: [settle] });
    await session.sendSignal('paid', 'seven');
    const refused = nextEvent(session, 'signal_refused');
    const turn = await session.submit('settle');
    await refused;
    await clock.advance(5000);

    expect(await turn.completed).toMatchObject({ response: 'time undefined', warnings: [{ code: 'signal_refused' }] });
  });
});

describe('a budget', () => {
  const usage = { inputTokens: 60, outputTokens: 40 };
  const perTenant = (limits) =>
    createMemoryBudget({ accountsFor: ({ header }) => ({ account: header.metadata.tenant, per: 'month', ...limits }) });

  it("ends turns across a tenant's sessions, costs nothing for queued work or a compaction, and is renewed", async () => {
    const { app, model, clock } = startApp(() => ({ text: 'Hi', usage }), { budget: perTenant({ maxTokens: 200 }) });
    const [first, second] = [await create(app, ANN), await create(app, { ...ANN, principal: 'bo' })];
    await first.send('One');

    const turns = await Promise.all(['Two', 'Three', 'Four'].map((input) => second.send(input)));
    expect(turns.map(({ stopReason }) => stopReason)).toEqual(['completed', 'budget_spent', 'budget_spent']);
    await expect((await open(app, second, STAFF)).compact()).rejects.toMatchObject({ code: 'budget_spent' });
    expect(model.requests).toHaveLength(2);

    await clock.advance(31 * 86_400_000);
    expect((await first.send('Five')).stopReason).toBe('completed');
  });

  it('is charged for subagents, summaries and a reply that is stopped, under the principal that set them off', async () => {
    const budget = { allows: () => true, charge: vi.fn() };
    const script = (request) =>
      lastText(request) === 'hang'
        ? { text: 'Nearly all', hang: true }
        : request.tools.length
          ? obey(request)
          : 'Summary';
    const { app } = startApp(script, { budget, tools: [tool('look', 'inspect')], extensions: [worker()] });
    const customer = await create(app, ANN);
    const staff = await open(app, customer, STAFF);

    await staff.send('agent look');
    await staff.compact();
    const streamed = nextEvent(customer, 'text_delta');
    await customer.submit('hang');
    await streamed;
    await customer.abort();
    await app.close();

    const charges = budget.charge.mock.calls.map(([{ principal, tokens }]) => [principal, tokens > 0]);
    expect(charges).toEqual([...Array(5).fill(['sam', true]), ['ann', true]]);
  });

  it('says no while it throws or has a charge still to take, and then takes that once', async () => {
    const memory = perTenant({ maxTokens: 1000 });
    const budget = { allows: vi.fn(memory.allows), charge: vi.fn(memory.charge) };
    const { app, clock } = startApp(() => ({ text: 'Hi', usage }), { budget, onError: () => {} });
    const session = await create(app, ANN);
    const reasonOfNext = async () => (await session.send('Hi')).stopReason;

    budget.allows.mockRejectedValueOnce(new Error('Away'));
    expect(await reasonOfNext()).toBe('budget_spent');

    budget.charge.mockImplementationOnce((charge) =>
      memory.charge(charge).then(() => Promise.reject(new Error('Lost'))),
    );
    budget.charge.mockRejectedValueOnce(new Error('Away'));
    expect([await reasonOfNext(), await reasonOfNext(), await reasonOfNext()]).toEqual([
      'completed',
      'budget_spent',
      'completed',
    ]);
    expect((await memory.getSpending({ account: 'acme', per: 'month' }, clock.now())).tokens).toBe(200);
  });

  it('says no when it does not answer', async () => {
    const { app, clock } = startApp([], { budget: { allows: never, charge: never }, onError: () => {} });
    const turn = await (await create(app, ANN)).submit('Hi');
    await clock.waitForTimer(({ delayMs }) => delayMs === 30_000);
    await clock.advance(30_000);

    expect((await turn.completed).stopReason).toBe('budget_spent');
  });

  it('refuses a model with no price under maxCost', async () => {
    const { app, logged } = startApp([], { budget: perTenant({ maxCost: 5 }) });

    expect((await (await create(app, ANN)).send('Hi')).stopReason).toBe('budget_spent');
    expect(logged.splice(0)).toEqual([expect.objectContaining({ message: expect.stringContaining('has no price') })]);
  });
});
