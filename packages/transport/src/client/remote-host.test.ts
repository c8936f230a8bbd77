import { FOLD_VERSION } from '@holdfast/interface/log';
import { OPERATIONS } from '@holdfast/interface/session';
import { connectDuplex } from '@holdfast/transport';
import { describe, expect, it } from 'vitest';
import { startServer, until } from '../line.fixture.js';

const updateOf = (message) => message.params?.update;

describe('a remote host', () => {
  it('keeps many sessions apart on one connection', async () => {
    const host = await startServer({ script: ({ messages }) => messages[0].content[0].text }).connect();
    const inputs = Array.from({ length: 40 }, (_, index) => `Input ${index}`);

    const results = await Promise.all(inputs.map(async (input) => (await host.session()).send(input)));
    expect(results.map(({ response }) => response)).toEqual(inputs);
  });

  it('waits out the rate limit even on a duplex that cannot be replaced', async () => {
    let now = 0;
    const clock = { now: () => (now += 100), setTimer: () => () => {} };
    const server = startServer({ clock, limits: { requestsPerSecond: 2 } });
    await using host = await connectDuplex(server.dial(), { reconnect: { initialDelayMs: 0 } });

    const pages = await Promise.all(Array.from({ length: 5 }, () => host.listSessions()));
    expect(pages).toEqual(Array(5).fill({ sessions: [] }));
  });

  it('refuses to act as another caller', async () => {
    const host = await startServer().connect();
    const listing = host.listSessions({}, { principal: 'guest', access: 'observe' });
    await expect(listing).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('observes only a session that exists, and cannot drive it', async () => {
    const host = await startServer().connect();
    await expect(host.session({ sessionId: 'a', mode: 'observe' })).rejects.toMatchObject({
      code: 'session_not_found',
    });
    await expect(host.session({ mode: 'observe' })).rejects.toMatchObject({ code: 'invalid_argument' });

    await host.session({ sessionId: 'a' });
    const observer = await host.session({ sessionId: 'a', mode: 'observe' });
    await expect(observer.submit('Hello')).rejects.toMatchObject({ code: 'forbidden' });
  });

  it("opens another session from a link as the same caller, and not another principal's", async () => {
    const server = startServer();
    const host = await server.connect(undefined, { caller: { principal: 'ann', access: 'drive' } });
    await server.app.createSession({ sessionId: 'theirs' });
    await host.createSession({ sessionId: 'other' });
    const link = await host.createSession();

    expect((await link.open('other')).sessionId).toBe('other');
    await expect(link.open('theirs')).rejects.toMatchObject({ code: 'session_not_found' });
  });

  it('has no operation whose name a route of the protocol has taken', () => {
    expect(Object.keys(OPERATIONS).filter((name) => ['open', 'send'].includes(name))).toEqual([]);
  });
});

describe('a server of another version', () => {
  async function expectToConverge(server, host) {
    const session = await host.session({ sessionId: 'a' });
    expect((await session.send('Count')).response).toBe('One two three');
    expect(session.getState()).toEqual((await server.app.session({ sessionId: 'a' })).getState());
  }

  it('sends states in place of commits to a client that folds differently', async () => {
    const server = startServer();
    const types = new Set();
    const host = await server.connect((message) => {
      if (message.method === 'watch') message.params.foldVersion = FOLD_VERSION + 1;
      if (updateOf(message)) types.add(updateOf(message).type);
      return message;
    });

    await expectToConverge(server, host);
    expect([...types].sort()).toEqual(['live', 'ready', 'state']);
  });

  it('may send entries and live events that the client does not know', async () => {
    const server = startServer();
    const host = await server.connect((message) => {
      const update = updateOf(message);
      if (update?.type === 'commit') update.entries[0].type = 'invented';
      if (update?.type === 'live') update.event.type = 'invented';
      return message;
    });

    await expectToConverge(server, host);
  });

  it('is refused if it speaks another protocol', async () => {
    const connecting = startServer().connect((message) =>
      message.result?.protocolVersion ? { ...message, result: { protocolVersion: 2 } } : message,
    );
    await expect(connecting).rejects.toMatchObject({ details: { reason: 'protocol_version' } });
  });

  it('gets a coded error for a result or a state that does not fit its schema', async () => {
    let isStateBroken = false;
    const host = await startServer().connect((message) => {
      if (message.result?.result?.turnId) message.result.result.turnId = 7;
      if (isStateBroken && updateOf(message)?.state) updateOf(message).state.ledger = null;
      return message;
    });

    const unreadable = { code: 'internal', details: { reason: 'unreadable_reply' } };
    await expect((await host.session()).submit('Hello')).rejects.toMatchObject(unreadable);
    isStateBroken = true;
    await expect(host.session()).rejects.toMatchObject(unreadable);
  });
});

describe('a client that falls behind', () => {
  it('is cut off at the backlog and rejoins, and the other client notices nothing', async () => {
    const server = startServer({ limits: { backlogBytes: 1000 } });
    let backlog = 0;
    const slowHost = await server.connect(undefined, { backlog: () => backlog });
    const quickHost = await server.connect();
    const [slow, quick] = [await slowHost.session({ sessionId: 'a' }), await quickHost.session({ sessionId: 'a' })];

    const changes = [];
    quickHost.onConnectionChange(({ status }) => changes.push(`quick ${status}`));
    slowHost.onConnectionChange(({ status }) => {
      changes.push(`slow ${status}`);
      backlog = 0;
    });

    backlog = 1001;
    await quick.send('Count');
    await until(slow, () => slow.getState().seq === quick.getState().seq);
    expect(slow.getState()).toEqual(quick.getState());
    expect(changes).toEqual(['slow reconnecting', 'slow connected']);
  });
});
