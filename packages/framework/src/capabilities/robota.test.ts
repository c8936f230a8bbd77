import {
  AGENT_DRIVER_ID,
  attachChannel,
  createSessionBinder,
  isSessionChangeRefusal,
  isTurnNotRunError,
  OWNER_DRIVER_ID,
  readAssistantReplies,
  readErrors,
  readLastAssistantText,
  readToolCalls,
  SESSION_CAPABILITY_MEMBER_KEYS,
} from '@holdfast/interface/session';
import {
  createSessionCapabilityHost,
  createTestInteractiveSession,
  createTestSessionCapabilityHost,
  createTestSessionHost,
  readSessionCapability,
} from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { createAgentDriver, createSkillRegistry, ProgrammaticInteractionChannel } from '../index.js';
import { calls, lastText, nextEvent, startSession, tool } from '../testing/harness.fixture.js';

describe('the session contracts', () => {
  it('Session: has every member of every slice', async () => {
    const { session } = await startSession([]);
    const members = Object.values(SESSION_CAPABILITY_MEMBER_KEYS).flat();

    expect(members).toContain('send');
    expect(members.filter((name) => typeof session[name] !== 'function')).toEqual([]);
  });

  it('Turns: a handle gives a result, or the reason that its turn never ran', async () => {
    const { session, model } = await startSession([{ hang: true }, 'Second']);
    await session.submit('One');
    await model.waitForRequest();

    const replaced = await session.submit('Two', { coalesceKey: 'k' });
    const kept = await session.submit('Three', { coalesceKey: 'k', source: 'external' });
    await session.abort();

    await expect(replaced.completed).rejects.toSatisfy(
      (error) => isTurnNotRunError(error) && error.reason === 'coalesced',
    );
    expect(await kept.completed).toMatchObject({ response: 'Second', messages: [{ source: 'external' }, {}] });
  });

  it('Events: prompts, skills, memory, compaction and branches', async () => {
    const note = tool('note', 'modify', async (_input, { ask, announce }) => {
      await announce({ type: 'memory_event', action: 'save', name: await ask({ question: 'Name?' }) });
    });
    const { session, events } = await startSession((_request, index) => (index === 0 ? calls('note') : 'Fine'), {
      tools: [note],
      skillRegistry: createSkillRegistry([{ name: 'jot', description: 'Jot', instructions: 'word '.repeat(500) }]),
    });
    session.on('permission_request', ({ promptId }) => session.resolvePermission(promptId, 'allow'));
    session.on('ask_request', ({ promptId }) => session.resolveAsk(promptId, 'todo'));

    await session.skill('jot');
    await session.send('More');
    await session.compact({ targetTokens: 100 });
    await session.clearHistory();

    const expected =
      'skill_activation permission_request prompt_resolved ask_request prompt_resolved memory_event compact branch_event'.split(
        ' ',
      );
    expect(events.map(({ type }) => type).filter((type) => expected.includes(type))).toEqual(expected);
  });

  it('Storage: a load gives a record, or says why not', async () => {
    const { store } = await startSession([]);

    expect(await store.load('s')).toMatchObject({ status: 'valid', record: { header: { sessionId: 's' } } });
    expect(await store.load('other')).toEqual({ status: 'missing' });
    expect(await store.open('s')).toMatchObject({ status: 'locked' });
  });

  it('Channel: a driver sends lines, answers from its script, and its events can be read', async () => {
    const { session } = await startSession([{ text: 'Paying', ...calls('pay') }, 'Paid'], {
      tools: [tool('pay', 'execute')],
    });
    const driver = createAgentDriver(session);
    await driver.start();
    driver.queuePermission('allow');
    for (const line of ['Pay', '/usage', '/nope']) await driver.send(line);
    await driver.stop();

    expect([...new Set(driver.events.map(({ type }) => type))].join(' ')).toBe(
      'user-message assistant-chunk assistant-done tool-call tool-result command-result error',
    );
    expect(readAssistantReplies(driver.events)).toEqual(['Paying', 'Paid']);
    expect(readLastAssistantText(driver.events)).toBe('Paid');
    expect(readToolCalls(driver.events)).toMatchObject([{ toolName: 'pay', input: {} }]);
    expect(readErrors(driver.events)).toMatchObject([{ code: 'unknown_command' }]);
  });

  it('Channel: is told which commands exist, also when they change', async () => {
    const commands = ({ cwd }) => (cwd ? [{ name: 'here', description: 'Here', run: () => cwd }] : []);
    const { session } = await startSession([], { extensions: [{ name: 'local', commands }] });
    const channel = new ProgrammaticInteractionChannel();
    attachChannel(session, channel);
    const before = channel.commands;

    await session.setCwd('/project');
    expect(channel.commands).toEqual([...before, { name: 'here', description: 'Here' }]);
  });

  it("Drivers: turns and intents name their driver, and a peer's turn its sender", async () => {
    const tell = tool('tell', 'inspect', (_input, { sendToPeer }) => sendToPeer('peer', 'News'));
    const { app, session, events } = await startSession(
      (request) => (lastText(request) === 'Tell' ? calls('tell') : 'Fine'),
      { tools: [tell] },
    );
    const arrival = nextEvent(await app.session({ sessionId: 'peer' }), 'turn_queued');

    expect((await session.send('Tell')).messages[0].driverId).toBe(OWNER_DRIVER_ID);
    expect(await arrival).toMatchObject({ driverId: AGENT_DRIVER_ID, source: 'peer', peer: { sessionId: 's' } });

    await session.executeCommand('/mode', { driverId: 'phone' });
    expect(events.find(({ type }) => type === 'ui_intent').driverId).toBe('phone');
  });

  it('Hosts: lists sessions, and binds to one or refuses', async () => {
    const { app } = await startSession([]);
    const [listing] = (await app.listSessions()).sessions;
    const binding = await createSessionBinder(app).bind(listing.sessionId);

    expect(binding.session.getSessionId()).toBe('s');
    await expect(binding.switchSession('other')).rejects.toSatisfy((error) => isSessionChangeRefusal(error));
  });
});

describe('the doubles', () => {
  it('a test session has its own id, settles its handles and emits on demand', async () => {
    const session = createTestInteractiveSession({ getCwd: () => '/here' });
    const warning = nextEvent(session, 'warning');
    session.emit({ type: 'warning', code: 'test', message: 'Careful' });

    expect(session.getSessionId()).not.toBe(createTestInteractiveSession().getSessionId());
    expect(session.getCwd()).toBe('/here');
    expect(await (await session.submit('Hi')).completed).toMatchObject({ stopReason: 'completed' });
    expect((await warning).message).toBe('Careful');
  });

  it('a capability host has only the slices that it is given', () => {
    const host = createSessionCapabilityHost({ values: createTestInteractiveSession() });

    expect(readSessionCapability(host, 'values')).toMatchObject({
      provided: true,
      value: { getValue: expect.any(Function) },
    });
    expect(readSessionCapability(host, 'models')).toEqual({ provided: false });
    expect(() => createTestSessionCapabilityHost({ unheardOf: {} })).toThrow('unheardOf');
  });

  it('a test host needs no framework', async () => {
    const host = createTestSessionHost();
    await host.createSession({ sessionId: 'double' });

    expect((await createSessionBinder(host).bind('double')).session.getSessionId()).toBe('double');
  });
});

describe('Session', () => {
  it('run is send and its response', async () => {
    const { session } = await startSession(['Hello']);
    expect((await session.send('Hi')).response).toBe('Hello');
  });

  it('has a permission mode, and grants that can be cleared', async () => {
    const { session } = await startSession([calls('pay'), 'Paid'], { tools: [tool('pay', 'execute')] });
    session.onPrompt(({ promptId }) => session.resolvePermission(promptId, 'allow-session'));
    await session.setPermissionMode('acceptEdits');
    await session.send('Pay');
    expect([session.getPermissionMode(), session.getSessionAllowedTools()]).toEqual(['acceptEdits', ['pay']]);

    await session.clearSessionAllowedTools();
    expect(session.getSessionAllowedTools()).toEqual([]);
  });

  it('has an id, a running state, a context state, clearHistory, and an abort that does nothing when idle', async () => {
    const { session, model, events } = await startSession([{ hang: true }]);
    await session.abort();
    expect([session.getSessionId(), session.isRunning(), events]).toEqual(['s', false, []]);

    await session.submit('Hi');
    await model.waitForRequest();
    expect(session.isRunning()).toBe(true);
    expect(session.getContextState().messages).toBeGreaterThan(0);

    await session.abort();
    await session.clearHistory();
    expect(session.getContextState().messages).toBe(0);
  });

  it('compacts with instructions', async () => {
    const { session, model } = await startSession(() => 'Short');
    for (const word of ['one ', 'two ', 'three ']) await session.send(word.repeat(500));
    await session.compact({ instructions: 'Keep the dates' });

    expect(lastText(model.requests.at(-1))).toContain('Keep the dates');
  });

  it('gives the conversation, the whole history and the count of finished runs', async () => {
    const { session } = await startSession(['A', 'B']);
    await session.send('One');
    await session.clearHistory();
    await session.send('Two');

    expect(session.getMessages()).toHaveLength(2);
    expect((await session.readHistory()).messages).toHaveLength(4);
    expect(session.getStats().turnCount).toBe(2);
  });
});

describe('loops', () => {
  it('ISessionLoopState: says how far a loop has got, when it next fires and when it expires', async () => {
    const { session, clock } = await startSession(['Checked']);
    const startedAt = clock.now();
    await session.startLoop({ input: 'Check', schedule: { type: 'interval', everyMs: 1000 }, maxIterations: 5 });

    await Promise.all([nextEvent(session, 'turn_end'), clock.advance(1000)]);

    const expiresAt = startedAt + 1000 + 7 * 86_400_000;
    expect(session.listLoops()).toMatchObject([
      { status: 'running', iterations: 1, maxIterations: 5, nextAt: startedAt + 2000, expiresAt },
    ]);
  });
});
