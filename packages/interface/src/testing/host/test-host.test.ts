import { READS } from '@holdfast/interface/log';
import { createError, sessionFromLink } from '@holdfast/interface/session';
import { createScriptedModel, createTestSessionHost, hostConformanceCases } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';

/** The operations whose cases are never skipped. */
const PROMISED = `rename setCwd shutdown submit inject getTurn abort stop updateTurn cancelTurn cancelQueue readHistory
  readBlob clearHistory loadHistory fork resolvePermission setPermissionMode setModel cycleModel setThinkingLevel`.split(
  /\s+/,
);

async function start(options) {
  const host = createTestSessionHost(options);
  const link = await host.createSession({ sessionId: 'one' });
  return { host, link, session: await sessionFromLink(link), control: host.control('one') };
}

describe('the host double', () => {
  it('echoes, and its client ends in the same state', async () => {
    const { session, control } = await start();

    expect((await session.send('Hi')).response).toBe('Echo: Hi');
    expect(session.getState()).toEqual(READS.getState(control.getState()));
    expect((await session.readHistory()).entries).toEqual(control.getEntries());
  });

  it.each([
    ['allow', 'ok'],
    ['deny', 'denied'],
  ])('asks before a scripted call, and after %s the call is %s', async (answer, status) => {
    const { session } = await start({ model: createScriptedModel([{ calls: [{ toolName: 'refund' }] }, 'Done']) });
    session.onPrompt(({ promptId }) => session.resolvePermission(promptId, answer));

    const { messages, response } = await session.send('Refund it');

    expect([messages[2].status, response]).toEqual([status, 'Done']);
  });

  it('shows the model what is injected', async () => {
    let release;
    const model = createScriptedModel([{ text: 'One', until: new Promise((resolve) => (release = resolve)) }, 'Two']);
    const { session } = await start({ model });
    const { completed } = await session.submit('Go');

    await session.inject('Faster');
    release();

    expect((await completed).messages.map(({ content }) => content[0].text)).toEqual(['Go', 'One', 'Faster', 'Two']);
  });

  it('shows the model all that was injected while a call waited for approval', async () => {
    const model = createScriptedModel([{ calls: [{ toolName: 'refund' }] }, 'Done']);
    const { session } = await start({ model });
    session.onPrompt(async ({ promptId }) => {
      await session.inject('Half');
      await session.inject('In cash');
      await session.resolvePermission(promptId, 'allow');
    });

    expect((await session.send('Refund it')).response).toBe('Done');
    expect(JSON.stringify(model.requests[1].messages)).toMatch(/Ran refund.*Half.*In cash/);
  });

  it('adds a note that a test has pushed to the conversation, and goes on', async () => {
    const { session, control } = await start();
    const message = { id: 'note', role: 'user', content: [{ type: 'text', text: 'Noted' }] };
    control.push({ type: 'note_queued', message });

    const { completed } = await session.submit('Hi');

    expect(session.getMessages()[0]).toMatchObject(message);
    await completed;
  });

  it('needs admin to create a session with a raised limit, as a real host does', async () => {
    const creating = createTestSessionHost().createSession({ maxQueue: 100_000 }, { principal: 'a', access: 'drive' });
    await expect(creating).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('records calls, refused ones included', async () => {
    const { host, link } = await start();

    await link.call('rename', { name: 'A' }, { requestId: 'r' });
    await expect(link.call('rename', {})).rejects.toMatchObject({ code: 'invalid_argument' });

    expect(host.calls).toEqual([
      { sessionId: 'one', operation: 'rename', args: { name: 'A' }, requestId: 'r' },
      { sessionId: 'one', operation: 'rename', args: {} },
    ]);
  });

  it('sends pushed entries and live events, and refuses an invalid entry', async () => {
    const { session, control } = await start();
    const heard = [];
    session.subscribe(({ type }) => heard.push(type));

    control.push({ type: 'ask_request', promptId: 'p', question: 'Why?' });
    control.pushLive({ type: 'tool_update', turnId: 't', callId: 'c', toolName: 'bash', text: '50%' });
    expect(() => control.push({ type: 'warning' })).toThrow('Invalid "warning" entry');
    await session.resolveAsk('p', 'Because');

    expect(heard).toEqual(['ask_request', 'tool_update', 'prompt_resolved']);
  });

  it('keeps the order for every watcher when one of them pushes', async () => {
    const { host, session, control } = await start();
    const other = await sessionFromLink(await host.openSession('one'));
    session.on('warning', () => control.push({ type: 'info_change', name: 'Second' }));
    const heard = [];
    other.subscribe(({ type }) => heard.push(type));

    control.push({ type: 'warning', code: 'first', message: 'First' });

    expect(heard).toEqual(['warning', 'info_change']);
  });

  it('closes links as a stopping server does, and keeps the session', async () => {
    const { host, session, control } = await start({ model: createScriptedModel([{ hang: true }]) });
    const { completed } = await session.submit('Hi');
    expect(control.countOpenLinks()).toBe(1);

    control.closeLinks(createError('session_suspended', 'The server is stopping.'));

    await expect(completed).rejects.toMatchObject({ code: 'session_suspended' });
    expect(control.countOpenLinks()).toBe(0);
    expect((await sessionFromLink(await host.openSession('one'))).isRunning()).toBe(true);
  });

  it('lets a test supply an operation, and says so when it has none', async () => {
    const rename = ({ name }, session) => session.push({ type: 'info_change', name: name.toUpperCase() }) && null;
    const { session, link } = await start({ operations: { rename } });
    await session.rename(' loud ');

    const outcome = { status: 'not_run', reason: 'cancelled' };
    expect(session.getInfo().name).toBe('LOUD');
    await expect(link.call('answerCall', { callId: 'c', turnId: 't', outcome })).rejects.toMatchObject({
      code: 'capability_unavailable',
    });
  });
});

describe('the host double, in the parts of the host suite that need no tools or extensions', () => {
  const cases = hostConformanceCases(({ model, models, clock }) => ({
    host: createTestSessionHost({ model, models, clock }),
    close() {},
  }));
  const fitting = new RegExp(
    [
      '^(lifecycle|turnControl|links|sessions|models):',
      '^events: (a turn|deltas|off|a listener|onPrompt)',
      '^turnSubmission: (send|text|submit|the same|a turn keeps|a waiting|a signal|blank|inject)',
      '^conversationRead: (readHistory|an attachment|a blob)',
      '^promptResolution: (a denied|a late|abort)',
      '^access: (a principal|an observer|a link|options|a fork)',
      '^conversationEdit: (clearHistory|loadHistory)',
      '^branching: a fork (has|can be made|made)',
    ].join('|'),
  );

  // A new operation needs no edit here: the double refuses it, and its case is skipped.
  for (const { name, run } of cases.filter((check) => fitting.test(check.name))) {
    it(name, ({ skip }) =>
      run().catch((error) => {
        const missing = /The host double has no (\w+)/.exec(error.message)?.[1];
        skip(missing !== undefined && !PROMISED.includes(missing));
        throw error;
      }),
    );
  }
});
