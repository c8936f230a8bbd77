import { PassThrough } from 'node:stream';
import { createManualClock } from '@holdfast/interface/session/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { connect, connectClient, httpTransport, scene, WAYS } from './client.fixture.js';
import { createMcpHandler, serveMcpStdio } from './index.js';

const HANGING = { text: 'Wait', hang: true };
const URL = 'http://localhost/mcp';
const until = (check) => vi.waitUntil(check, { timeout: 50_000, interval: 5 });
const onprogress = () => {};

async function isRunning(app) {
  const { sessions } = await app.listSessions();
  await using session = await app.session({ sessionId: sessions[0].sessionId });
  return session.isRunning();
}

test.each(WAYS)('over %s a call past the limit on sessions is refused until another ends', async (way) => {
  let finish;
  const { app, model } = scene([{ text: 'First', until: new Promise((resolve) => (finish = resolve)) }, 'Second']);
  const { use } = await connect(way, app, { limits: { sessions: 1 } });

  const first = use('start_session', { prompt: 'One' });
  await until(() => model.requests.length === 1);
  expect((await use('start_session', { prompt: 'Two' })).failure).toContain('rate_limited');
  expect((await app.listSessions()).sessions).toHaveLength(1);

  finish();
  await first;
  expect((await use('start_session', { prompt: 'Two' })).response).toBe('Second');
});

/** Starts a turn that never ends, and gives the response to that call, of which nothing has been read. */
async function startUnreadCall(revision, options) {
  const { app, model } = scene([HANGING]);
  const clock = createManualClock();
  const authorize = () => ({ principal: 'ann', access: 'drive', expiresAt: options.expiresAt?.(clock) });
  const handler = createMcpHandler(app, { authorize, clock, heartbeatMs: 1000, limits: options.limits });
  onTestFinished(handler.close);

  let unread;
  async function fetch(url, init) {
    const response = await handler.fetch(new Request(url, init));
    if (!init.body?.includes('tools/call')) return response;

    unread = response;
    return new Response(new ReadableStream(), response);
  }

  const { use } = await connectClient(httpTransport(URL, 'ann', fetch), revision);
  void Promise.allSettled([use('start_session', { prompt: 'Hi', waitSeconds: 600 }, { onprogress })]);
  await until(() => unread && model.requests.length === 1);
  return { app, clock, unread };
}

test.each(['2025', '2026'])(
  'in %s a stream that is not read ends at the backlog, and the turn goes on',
  async (revision) => {
    const { app, clock, unread } = await startUnreadCall(revision, { limits: { backlogBytes: 1000 } });
    for (let beat = 0; beat < 50; beat++) await clock.advance(1000);

    expect((await unread.text()).length).toBeLessThan(2000);
    expect(await isRunning(app)).toBe(true);
  },
);

test.each(['2025', '2026'])('in %s a stream ends with its credentials, and the turn goes on', async (revision) => {
  const { app, clock, unread } = await startUnreadCall(revision, { expiresAt: ({ now }) => now() + 5000 });
  await clock.advance(5000);

  expect(await unread.text()).toContain('Working in session');
  expect(await isRunning(app)).toBe(true);
});

test('on standard output a client that does not read is cut off at the backlog', async () => {
  const [input, output] = [new PassThrough(), new PassThrough({ highWaterMark: 1 })];
  const served = serveMcpStdio(scene([]).app, { input, output, limits: { backlogBytes: 100 } });
  const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };

  input.write(`${JSON.stringify({ jsonrpc: '2.0', id: 0, method: 'initialize', params })}\n`);
  for (let id = 1; id < 100; id++) input.write(`${JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' })}\n`);

  await served;
  expect(output.writableLength).toBeLessThan(1000);
});
