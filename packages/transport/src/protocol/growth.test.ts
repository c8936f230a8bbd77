import { FOLD_VERSION } from '@holdfast/interface/log';
import { createError } from '@holdfast/interface/session';
import { describe, expect, it } from 'vitest';
import { startServer } from '../line.fixture.js';

const updateOf = (message) => message.params?.update;
const isFromServer = (message) => message.method === 'update' || message.method === undefined;

/** Changes the text of what the server sends, and makes it send states, as one with another fold does. */
const rewriting = (from, to) => (message) => {
  if (message.method === 'watch') message.params.foldVersion = FOLD_VERSION + 1;
  return isFromServer(message) ? JSON.parse(JSON.stringify(message).replaceAll(from, to)) : message;
};

describe('a newer server', () => {
  it('may add fields to every reply and update', async () => {
    const host = await startServer().connect((message) => {
      const update = updateOf(message);
      const places = [message, message.result, message.result?.result, message.result?.limits, message.params, update];
      const inner = [update?.state, update?.event, ...(update?.entries ?? [])];

      for (const place of [...places, ...inner]) if (place && isFromServer(message)) place.invented = 1;
      return message;
    });

    expect((await (await host.session()).send('Count')).response).toBe('One two three');
    expect((await host.listSessions()).sessions).toHaveLength(1);
  });

  it.each([
    ['update', (message) => ({ ...message, params: { ...message.params, update: { type: 'invented' } } })],
    ['notification', () => ({ jsonrpc: '2.0', method: 'invented', params: [1] })],
  ])('may send a new kind of %s', async (_name, invent) => {
    const host = await startServer().connect((message) =>
      updateOf(message)?.type === 'live' ? invent(message) : message,
    );
    expect((await (await host.session()).send('Count')).response).toBe('One two three');
  });

  it('may have new kinds of entry in the history, which are left out', async () => {
    const server = startServer();
    const local = await server.app.session({ sessionId: 'a' });
    await local.send('Count');
    const types = async (session) => (await session.readHistory()).entries.map(({ type }) => type);

    const host = await server.connect(rewriting('"tick_start"', '"invented"'));
    const stored = await types(local);
    expect(stored).toContain('tick_start');
    expect(await types(await host.session({ sessionId: 'a' }))).toEqual(stored.filter((type) => type !== 'tick_start'));
  });

  it('may have new kinds of part in a message, which are left out', async () => {
    const server = startServer();
    await (await server.app.session({ sessionId: 'a' })).send('Count');

    const host = await server.connect(rewriting('"content":[{', '"content":[{"type":"hologram"},{'));
    const session = await host.session({ sessionId: 'a' });
    expect(session.getMessages().map(({ content }) => content.map(({ type }) => type))).toEqual([['text'], ['text']]);
  });

  it('may use a new word for a known field, which is passed on', async () => {
    const server = startServer();
    await server.app.createSession({ sessionId: 'a', permissionMode: 'acceptEdits' });

    const session = await (await server.connect(rewriting('"acceptEdits"', '"invented"'))).session({ sessionId: 'a' });
    expect(session.getPermissionMode()).toBe('invented');
    expect((await session.send('Count')).response).toBe('One two three');
  });

  it('may not hide what cannot be read behind a new word', async () => {
    const server = startServer();
    await server.app.createSession({ sessionId: 'a' });
    await server.app.createSession({ sessionId: 'b' });
    const host = await server.connect((message) => {
      const [first, second] = message.result?.sessions ?? [];
      if (first) Object.assign(first, { problem: 'invented' });
      if (second) Object.assign(second, { updatedAt: 'soon' });
      return message;
    });

    await expect(host.listSessions()).rejects.toMatchObject({ details: { reason: 'unreadable_reply' } });
  });

  it('may use a new error code, which keeps its message and details and is not tried again', async () => {
    const server = startServer();
    server.app.listSessions = () => Promise.reject(createError('forbidden', 'No.', { details: { reason: 'new' } }));
    const host = await server.connect(rewriting('"forbidden"', '"invented"'));

    await expect(host.listSessions()).rejects.toMatchObject({
      code: 'internal',
      message: 'No.',
      details: { reason: 'new' },
    });
    expect(host.getConnectionState().status).toBe('connected');
  });
});

describe('a newer client', () => {
  const sending = (method, change) => (message) => {
    if (message.method === method) change(message);
    return message;
  };

  it('may say more about itself when it greets', async () => {
    const host = await startServer().connect(
      sending('initialize', ({ params }) => Object.assign(params, { invented: 1 })),
    );
    expect((await host.listSessions()).sessions).toEqual([]);
  });

  it('learns which versions it can fall back on', async () => {
    const connecting = startServer().connect(sending('initialize', ({ params }) => params.protocolVersion++));
    await expect(connecting).rejects.toMatchObject({ details: { reason: 'protocol_version', supported: [1] } });
  });

  it.each([
    ['operation', (message) => Object.assign(message, { method: 'session/invented' }), 'unknown_operation'],
    ['argument', ({ params }) => Object.assign(params.args, { invented: 1 }), 'invalid_argument'],
  ])('is refused a new %s by name, with no effect, and goes on', async (_name, change, code) => {
    const session = await (await startServer().connect(sending('session/rename', change))).session();

    await expect(session.rename('New')).rejects.toMatchObject({ code, message: expect.stringContaining('invented') });
    expect((await session.send('Count')).response).toBe('One two three');
    expect(session.getInfo().name).toBeUndefined();
  });
});
