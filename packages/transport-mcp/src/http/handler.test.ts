import { createManualClock } from '@holdfast/interface/session/testing';
import { bearerTokenOf } from '@holdfast/transport';
import { isJSONRPCErrorResponse } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test } from 'vitest';
import { accept, call, connectClient, httpTransport, scene } from '../client.fixture.js';
import { createMcpHandler, serveMcpHttp } from '../index.js';

const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
const INITIALIZE = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });
const PING = JSON.stringify({ jsonrpc: '2.0', id: 2, method: 'ping' });
const authorize = (request) => ({ principal: bearerTokenOf(request), access: 'drive' });

/** Calls a handler in this process, with no socket. */
function endpoint(options = { token: 'secret' }) {
  const handler = createMcpHandler(scene([]).app, options);
  onTestFinished(handler.close);

  return async function post(headers = {}, body = INITIALIZE) {
    const usual = {
      authorization: 'Bearer secret',
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    const response = await handler.fetch(
      new Request('http://localhost/mcp', { method: 'POST', headers: { ...usual, ...headers }, body }),
    );
    return { status: response.status, headers: response.headers, text: await response.text() };
  };
}

test.each([
  ['no token', { authorization: '' }, INITIALIZE, 401],
  ['a wrong token', { authorization: 'Bearer guess' }, INITIALIZE, 401],
  ['a foreign Host', { host: 'other.example' }, INITIALIZE, 403],
  ['a foreign Origin', { origin: 'https://other.example' }, INITIALIZE, 403],
  ['broken JSON', {}, '{', 400],
  ['deep JSON', {}, '['.repeat(200), 400],
  ['a large body', {}, ' '.repeat(2000), 413],
  ['no session id', {}, PING, 400],
  ['an unknown session id', { 'mcp-session-id': 'gone' }, PING, 404],
])('a request with %s is refused', async (_name, headers, body, status) => {
  const response = await endpoint({ token: 'secret', limits: { messageBytes: 1000 } })(headers, body);

  expect(response.status).toBe(status);
  expect(isJSONRPCErrorResponse(JSON.parse(response.text))).toBe(true);
  expect(JSON.parse(response.text).error.message).toMatch(/\w/);
});

test('bodies that are broken or too large count against the rate', async () => {
  const post = endpoint({
    token: 'secret',
    clock: createManualClock(),
    limits: { requestsPerSecond: 2, messageBytes: 1000 },
  });
  const statuses = [await post({}, '{'), await post({}, ' '.repeat(2000)), await post()].map(({ status }) => status);
  expect(statuses).toEqual([400, 413, 429]);
});

test('an allowed origin gets CORS headers', async () => {
  const origin = 'https://app.example';
  const { headers } = await endpoint({ token: 'secret', allowedOrigins: [origin] })({ origin });
  expect(headers.get('access-control-allow-origin')).toBe(origin);
});

test("a 2025 connection is its principal's alone, is counted, and is forgotten when idle", async () => {
  const clock = createManualClock();
  const post = endpoint({ authorize, clock, limits: { connections: 1 } });
  const own = { 'mcp-session-id': (await post()).headers.get('mcp-session-id') };

  expect((await post(own, PING)).status).toBe(200);
  expect((await post({ ...own, authorization: 'Bearer other' }, PING)).status).toBe(404);
  expect((await post()).status).toBe(429);

  await clock.advance(30 * 60_000);
  expect((await post(own, PING)).status).toBe(404);
  expect((await post()).status).toBe(200);
});

test.each(['2025', '2026'])('in %s each principal reaches only its own sessions', async (revision) => {
  await using server = await serveMcpHttp(scene(['Mine']).app, { authorize });
  const first = await connectClient(httpTransport(server.url, 'first'), revision);
  const second = await connectClient(httpTransport(server.url, 'second'), revision);
  const { sessionId } = await first.use('start_session', { prompt: 'Hi' });

  expect((await second.use('list_sessions')).sessions).toEqual([]);
  expect((await second.use('continue_session', { sessionId })).failure).toContain('session_not_found');
  await expect(second.client.readResource({ uri: `holdfast://sessions/${sessionId}` })).rejects.toThrow('not found');
});

test('a 2025 connection is not lent to its principal with another scope', async () => {
  const post = endpoint({
    authorize: (request) => ({ principal: 'sam', access: 'drive', scope: { tenant: bearerTokenOf(request) } }),
  });
  const own = { 'mcp-session-id': (await post()).headers.get('mcp-session-id') };

  expect((await post(own, PING)).status).toBe(200);
  expect((await post({ ...own, authorization: 'Bearer other' }, PING)).status).toBe(404);
});

test.each(['2025', '2026'])(
  'in %s a chat caller is shown no form for a call that staff must approve',
  async (revision) => {
    const { app } = scene([call('refund', { order: 1 })]);
    await using server = await serveMcpHttp(app, { authorize: () => ({ principal: 'ann', access: 'chat' }) });
    const { use } = await connectClient(httpTransport(server.url, 'ann'), revision, () => accept({ answer: 'allow' }));

    const reply = await use('start_session', { prompt: 'Refund' });
    expect(reply).toMatchObject({ status: 'waiting', next: expect.stringContaining('Only staff') });
  },
);
