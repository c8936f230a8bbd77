import { textOf } from '@holdfast/interface/model';
import { defineValue, sessionFromLink } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { suspend } from '@holdfast/interface/tool';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import {
  afterCrash,
  calls,
  deferred,
  entriesIn,
  lastText,
  never,
  nextEvent,
  nextPrompt,
  resultsIn,
  startApp,
  startSession,
  tool,
} from '../../testing/harness.fixture.js';

const withHooks = (hooks, rest = {}) => ({ extensions: [{ name: 'ext', hooks }], ...rest });
const broken = () => Promise.reject(new Error('broken'));

describe('hooks', () => {
  it('block a turn before the model sees it, or rewrite it and add context', async () => {
    const beforeTurn = ({ input }) =>
      input === 'bad' ? { block: 'Not allowed' } : { input: 'Hello', context: 'It rains.' };
    const { session, model } = await startSession(['Hi'], withHooks({ beforeTurn }));

    await expect(session.send('bad')).rejects.toMatchObject({
      code: 'turn_blocked',
      details: { reason: 'Not allowed' },
    });
    const { messages } = await session.send('helo');

    expect(model.requests.map((request) => request.messages.map(textOf))).toEqual([['HelloIt rains.']]);
    expect(textOf(messages[0])).toBe('Hello');
  });

  it.each(['mine', 'holdfast-mine'])('of %s change a message in place for one request only', async (name) => {
    function beforeRequest({ messages }) {
      messages[0].content[0].text += ` of ${messages.length}`;
    }
    const { session, model } = await startSession(['One', 'Two'], { extensions: [{ name, hooks: { beforeRequest } }] });
    await session.send('First');
    await session.send('Second');

    expect(model.requests.map(({ messages }) => textOf(messages[0]))).toEqual(['First of 1', 'First of 3']);
  });

  it('that do not read the messages leave the model the same frozen ones in each request', async () => {
    const seen = [];
    const scripted = createScriptedModel(['One', 'Two']);
    function stream(request, signal) {
      seen.push(request.messages[0]);
      return scripted.stream(request, signal);
    }
    function beforeRequest(request) {
      request.instructions = 'Be brief.';
    }
    const { session } = await startSession([], { ...withHooks({ beforeRequest }), model: { ...scripted, stream } });
    await session.send('First');
    await session.send('Second');

    expect(scripted.requests.map(({ instructions }) => instructions)).toEqual(['Be brief.', 'Be brief.']);
    expect(seen[1]).toBe(seen[0]);
    expect(() => seen[0].content.push({ type: 'text', text: 'More' })).toThrow(TypeError);
  });

  it('change the request, the arguments that are judged and run, and the result', async () => {
    const hooks = {
      beforeRequest: (request) => ({ ...request, instructions: 'Changed' }),
      beforeTool: vi.fn(({ input }) => ({ input: { line: `${input.line}!` } })),
      afterTool: (_call, result) => ({ text: result.text.toUpperCase() }),
    };
    const tools = [tool('say', 'execute', ({ line }) => line)];
    const script = [{ calls: [{ toolName: 'say', input: { line: 'hi' } }] }, 'Done'];
    const { session, model } = await startSession(script, withHooks(hooks, { tools }));
    const turn = await session.submit('Go');

    const prompt = await nextPrompt(session);
    await session.resolvePermission(prompt.promptId, 'allow');

    expect(prompt.input).toEqual({ line: 'hi!' });
    expect(resultsIn(await turn.completed)).toEqual([['ok', 'HI!']]);
    expect(model.requests[0].instructions).toBe('Changed');
  });

  it.each([
    [{ beforeTool: () => ({ deny: 'No.' }) }, 'denied', /did not run: No\./],
    [{ beforeTool: broken }, 'error', /"ext" failed in beforeTool: broken/],
    [{ afterTool: broken }, 'error', /^The tool ran, but .* broken$/],
  ])('fail closed round a call: %#', async (hooks, status, text) => {
    const tools = [tool('look', 'inspect', () => 'secret')];
    const { session } = await startSession([calls('look'), 'Done'], withHooks(hooks, { tools }));

    expect(resultsIn(await session.send('Go'))).toEqual([[status, expect.stringMatching(text)]]);
  });

  it('fail the turn that they guard, and are otherwise reported', async () => {
    const reported = deferred();
    const { session } = await startSession(
      [],
      withHooks(
        { beforeTurn: broken, afterTurn: broken },
        {
          onError: (error) => error.message.includes('afterTurn') && reported.resolve(error.code),
        },
      ),
    );

    await expect(session.send('Go')).rejects.toMatchObject({ code: 'hook_failed' });
    expect(await reported.promise).toBe('hook_failed');
  });

  it('see the end of a turn again if the process died first', async () => {
    const first = await startSession(['Done'], withHooks({ afterTurn: never }));
    await first.session.send('Go', { turnId: 't' });

    const seen = deferred();
    const { app } = startApp([], withHooks({ afterTurn: seen.resolve }, { store: await afterCrash(first.store) }));

    expect(await app.recover()).toEqual(['s']);
    expect(await seen.promise).toMatchObject({ turnId: 't', outcome: { response: 'Done' } });
  });

  it('are told of opening, aborting and closing, in order', async () => {
    const told = [];
    const hooks = {
      onOpen: ({ sessionId }) => void told.push(`open ${sessionId}`),
      onAbort: ({ turnId }) => void told.push(`abort ${turnId}`),
      onClose: (reason) => void told.push(reason),
    };
    const { app, session } = await startSession([{ hang: true }], withHooks(hooks, { graceMs: 1000 }));
    await session.submit('Go', { turnId: 't' });

    await session.shutdown();
    await (await app.session({ sessionId: 's' })).release();

    expect(told).toEqual(['open s', 'abort t', 'shutdown', 'open s', 'unload']);
  });
});

describe('an extension', () => {
  it('keeps typed values, emits events and adds usage', async () => {
    const count = defineValue({ name: 'count', schema: z.number(), default: 0, scope: 'ledger' });
    const bump = tool('bump', 'inspect', async (_input, context) => {
      await context.setValue(count, context.getValue(count) + 1);
      await context.emit('bumped', { to: context.getValue(count) });
      await context.addUsage({ cost: 0.5 });
      await context.setValue(count, 'many');
    });
    const extensions = [
      { name: 'counter', tools: () => [bump], values: [count], instructions: ({ sessionId }) => sessionId },
    ];
    const { session, events, store, model } = await startSession([calls('bump'), 'Done'], { extensions });

    const result = await session.send('Go');

    expect(result.usage.cost).toBe(0.5);
    expect(resultsIn(result)).toEqual([['error', expect.stringContaining('Invalid value "count"')]]);
    expect(events).toContainEqual(expect.objectContaining({ extension: 'counter', name: 'bumped', data: { to: 1 } }));
    expect(model.requests[0].instructions).toBe('s');
    expect((await startSession([], { extensions, store: await afterCrash(store) })).session.getValue(count)).toBe(1);
  });

  it('is woken once, at its time, after a restart, and can submit a turn', async () => {
    const hooks = {
      afterTurn: ({ turnId }, context) => (turnId === 'first' ? context.wakeAt(context.now() + 60_000) : undefined),
      onWake: vi.fn(async (context) => void (await context.submit('Wake up', { turnId: 'woken' }))),
    };
    const first = await startSession(['Later'], withHooks(hooks));
    const asked = nextEvent(first.session, 'after_turn_done');
    await first.session.send('Remind me', { turnId: 'first' });
    await asked;

    const { app, clock, model } = startApp(['Awake'], withHooks(hooks, { store: await afterCrash(first.store) }));
    const watcher = await app.session({ sessionId: 's', mode: 'observe' });
    const queued = nextEvent(watcher, 'turn_queued');
    expect(await app.recover()).toEqual([]);
    await clock.advance(600_000);

    expect(await queued).toMatchObject({ source: 'agent-wakeup', driverId: 'agent' });
    expect(lastText(await model.waitForRequest())).toBe('Wake up');
    expect(hooks.onWake).toHaveBeenCalledOnce();
  });

  it('may not share a tool name with another', async () => {
    const extensions = ['one', 'two'].map((name) => ({ name, tools: [tool('same', 'inspect')] }));

    await expect(startSession([], { extensions })).rejects.toThrow('Two tools are named "same"');
  });
});

describe('a message to another session', () => {
  const tell = tool(
    'tell',
    'inspect',
    async ({ to }, { sendToPeer }) => (await sendToPeer(to, 'News', { key: 'k' })).turnId,
  );
  const script = (request) =>
    lastText(request) === 'Tell' ? { calls: [{ toolName: 'tell', input: { to: 'peer' } }] } : 'OK';

  it('is only delayed by a lock, and becomes one turn wherever a crash falls', async () => {
    const { app, session, store, clock } = await startSession(script, { tools: [tell] });
    await (await app.session({ sessionId: 'peer' })).release();
    const { writer } = await store.open('peer');

    await session.send('Tell');
    await clock.advance(5000);
    const whileLocked = await afterCrash(store);

    const delivered = nextEvent(session, 'outbox_done');
    await writer.close();
    await clock.advance(30_000);
    await delivered;

    // The sender as it was before the delivery, and the target as it was after.
    const sender = (await whileLocked.load('s')).record;
    const mixed = await afterCrash(store);
    await mixed.delete('s');
    const writes = [];
    for await (const commit of sender.commits) writes.push({ commit });
    await (await mixed.create(sender.header, writes)).close();

    for (const crashed of [whileLocked, mixed]) {
      await nextEvent((await startSession(script, { tools: [tell], store: crashed })).session, 'outbox_done');
      const queued = (await entriesIn(crashed, 'peer')).filter((entry) => entry.type === 'turn_queued');
      expect(queued).toMatchObject([{ turnId: 's:k', input: 'News', source: 'peer', peer: { sessionId: 's' } }]);
    }
  });

  it("is reported as undeliverable when the target is missing or another principal's", async () => {
    const { app, session } = await startSession(script, { tools: [tell] });
    await (await app.createSession({ sessionId: 'peer' }, { principal: 'other', access: 'drive' })).close();
    const warned = nextEvent(session, 'warning');

    await session.send('Tell');

    expect(await warned).toMatchObject({ code: 'undeliverable', message: expect.stringContaining('does not exist') });
  });

  it('that a call waits for is aborted with that call', async () => {
    const delegate = tool('delegate', 'inspect', () => suspend({ type: 'turn', sessionId: 'child', input: 'Work' }), {
      resume: () => expect.unreachable(),
    });
    const reply = (request) => (lastText(request).startsWith('Work') ? { hang: true } : calls('delegate'));
    const { app, session } = await startSession(reply, { tools: [delegate] });
    const child = await sessionFromLink(await app.createSession({ sessionId: 'child', parentSessionId: 's' }));
    const [started, ended] = [nextEvent(child, 'tick_start'), nextEvent(child, 'turn_end')];

    await session.submit('Go');
    await started;
    await session.abort();

    expect((await ended).outcome.stopReason).toBe('aborted');
  });
});
