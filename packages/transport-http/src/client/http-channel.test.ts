import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { connectHttp, createHttpHandler } from '@holdfast/transport-http';
import { describe, expect, it, onTestFinished } from 'vitest';

/** A client whose requests go through a proxy, which gets the path and a function that forwards. */
async function connectThrough(proxy) {
  const app = createApp({ model: createScriptedModel(() => 'Hello') });
  const handler = createHttpHandler(app, { token: 'secret' });
  const fetch = (url, init) => proxy(url.pathname, () => handler.fetch(new Request(url, init)));

  const host = await connectHttp('http://localhost', { token: 'secret', fetch, reconnect: { initialDelayMs: 0 } });
  onTestFinished(() => host.close().then(app.close));
  return host;
}

describe('the HTTP client', () => {
  it.each([
    ['text', 'Late', 'text/plain'],
    ['an empty body', '', 'application/json'],
    ['an error shaped like ours', '{"error":{"code":"GATEWAY_TIMEOUT","message":"Late"}}', 'application/json'],
  ])('repeats a call that a proxy cut off with %s, and keeps its streams', async (_name, body, type) => {
    const paths = [];
    const host = await connectThrough(async (path, forward) => {
      paths.push(path.split('/').at(-1));
      const isFirstSubmit = paths.indexOf('submit') === paths.length - 1;
      const response = await forward();
      return isFirstSubmit ? new Response(body, { status: 504, headers: { 'content-type': type } }) : response;
    });

    const session = await host.session();
    await session.send('Once');
    expect(session.getMessages()).toHaveLength(2);
    expect(paths.filter((path) => ['submit', 'events'].includes(path))).toEqual(['events', 'submit', 'submit']);
  });

  it.each([
    [401, 'unauthenticated'],
    [413, 'size_limit'],
  ])("gives a proxy's %i its meaning", async (status, reason) => {
    const refused = connectThrough(async () => new Response('<html>', { status }));
    await expect(refused).rejects.toMatchObject({ details: { reason } });
  });

  it('resolves a call only when the stream has brought its effect', async () => {
    let gate = Promise.resolve();
    let openGate;
    const transform = async (chunk, controller) => controller.enqueue(await gate.then(() => chunk));

    const host = await connectThrough(async (path, forward) => {
      const response = await forward();
      if (path.endsWith('/rename')) setImmediate(() => setImmediate(openGate));
      if (!path.endsWith('/events')) return response;
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    });

    const session = await host.session();
    gate = new Promise((resolve) => (openGate = resolve));
    await session.rename('Seen');
    expect(session.getInfo().name).toBe('Seen');
  });

  it.each(['nonsense', 'ftp://localhost', 'http://user:secret@localhost'])('refuses the address %s', async (url) => {
    const error = await connectHttp(url).catch((failure) => failure);
    expect([error.code, error.message.includes('secret')]).toEqual(['invalid_argument', false]);
  });

  it('says so when the address is a web page', async () => {
    await expect(connectThrough(async () => new Response('<html>'))).rejects.toThrow('Check that the address is right');
  });
});
