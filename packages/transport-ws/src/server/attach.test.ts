import { once } from 'node:events';
import { createApp } from '@holdfast/framework';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { connectWebSocket } from '@holdfast/transport-ws';
import { describe, expect, it, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { listen } from '../server.fixture.js';

async function start(options) {
  const app = createApp({ model: createScriptedModel(() => 'Hello') });
  const server = await listen(app, { token: 'secret', ...options });
  onTestFinished(() => app.close().then(server.close));

  async function open(socketOptions) {
    const socket = new WebSocket(`${server.url}/v1/ws`, {
      headers: { authorization: 'Bearer secret' },
      ...socketOptions,
    });
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    return socket;
  }

  return { ...server, app, open };
}

async function ask(socket, method, params) {
  socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
  return new Promise((resolve) =>
    socket.on('message', (data) => JSON.parse(data).id === 1 && resolve(JSON.parse(data))),
  );
}

describe('the WebSocket server', () => {
  it('drops a peer that answers no ping, and keeps one that does', async () => {
    const clock = createManualClock();
    const { open } = await start({ clock });
    const [dead, alive] = [await open({ autoPong: false }), await open()];
    const dropped = once(dead, 'close');

    for (let beat = 0; beat < 4; beat++) {
      await Promise.all([once(alive, 'ping'), clock.advance(15_000)]);
      await ask(alive, 'listSessions');
    }

    await dropped;
    expect(alive.readyState).toBe(WebSocket.OPEN);
  });

  it('cuts off a peer that stops reading, and another is unaffected', async () => {
    const { app, url, open } = await start({ limits: { backlogBytes: 4_000_000 } });
    await using host = await connectWebSocket(url, { token: 'secret' });
    const session = await host.session({ sessionId: 'a' });
    const changes = [];
    host.onConnectionChange((state) => changes.push(state));

    const stalled = await open();
    await ask(stalled, 'watch', { sessionId: 'a', watchId: 1 });
    stalled.pause();
    let received = 0;
    stalled.on('message', (data) => (received += data.length));

    for (let turn = 0; turn < 40; turn++) {
      await session.send('x'.repeat(400_000));
      await session.clearHistory();
    }

    await once(stalled.resume() ?? stalled, 'close');
    expect(received).toBeLessThan(20_000_000);
    expect([session.getState(), changes]).toEqual([(await app.session({ sessionId: 'a' })).getState(), []]);
  });

  it('does not count the messages that it holds back for one write as a backlog', async () => {
    const { url } = await start({ limits: { backlogBytes: 100 } });
    await using host = await connectWebSocket(url, { token: 'secret' });
    const changes = [];
    host.onConnectionChange((state) => changes.push(state));

    const { response } = await (await host.session()).send('Hi');

    expect([response, changes]).toEqual(['Hello', []]);
  });

  it('answers a bad frame with an error, and closes only for one that is too large', async () => {
    const socket = await (await start({ limits: { messageBytes: 1000 } })).open();

    for (const frame of ['{', Buffer.from([0xff])]) {
      socket.send(frame);
      expect(JSON.parse((await once(socket, 'message'))[0]).error.code).toBe(-32700);
    }
    expect((await ask(socket, 'listSessions')).result).toEqual({ sessions: [] });

    socket.send('x'.repeat(1001));
    expect((await once(socket, 'close'))[0]).toBe(1009);
  });

  it('tells the log of every refusal, and of no connection that was refused', async () => {
    const log = [];
    const hooks = { onRefusal: (status) => log.push(status), onConnection: () => log.push(101) };
    const { url, open } = await start({ ...hooks, limits: { connections: 1 } });

    await expect(connectWebSocket(url, { token: 'wrong' })).rejects.toThrow('credentials');
    await expect(connectWebSocket(`${url}/elsewhere`, { token: 'secret' })).rejects.toThrow('404');
    await expect(open({ origin: 'https://other.example' })).rejects.toThrow('403');
    await open();
    await expect(open()).rejects.toThrow('429');
    await expect(connectWebSocket(url, { token: 'secret' })).rejects.toMatchObject({ code: 'rate_limited' });

    expect(log).toEqual([401, 404, 403, 101, 429, 429]);
  });

  it('serves under a base path, and leaves other paths to other listeners', async () => {
    const { server, url } = await start({ basePath: '/agent' });
    await expect(connectWebSocket(url, { token: 'secret' })).rejects.toThrow('404');

    server.on('upgrade', ({ url: path }, socket) => path === '/v1/ws' && socket.end('HTTP/1.1 418 Teapot\r\n\r\n'));
    await expect(connectWebSocket(url, { token: 'secret' })).rejects.toThrow('418');

    await using host = await connectWebSocket(`${url}/agent/v1/ws`, { token: 'secret' });
    expect((await (await host.session()).send('Hi')).response).toBe('Hello');
  });
});
