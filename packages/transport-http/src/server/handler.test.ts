import { createApp } from '@holdfast/framework';
import { OPERATIONS } from '@holdfast/interface/session';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { connectHttp, createHttpHandler, readJson } from '@holdfast/transport-http';
import { agUiRoutes } from '@holdfast/transport-http/ag-ui';
import { aiSdkRoutes } from '@holdfast/transport-http/ai-sdk';
import { serveHttp } from '@holdfast/transport-http/node';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Hono } from 'hono';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';

const token = 'the-secret';
const refund = defineTool({
  name: 'refund',
  description: 'Refund',
  input: z.object({}),
  effect: 'execute',
  run: () => 'Done',
});

async function start({ script = () => 'Hello', ...options } = {}) {
  const app = createApp({ model: createScriptedModel(script), tools: [refund] });
  const handler = createHttpHandler(app, { token, ...options });
  onTestFinished(() => app.close());
  await (await app.createSession({ sessionId: 'a' })).close();

  function ask(line, body, headers) {
    const [method, path] = line.split(' ');
    const init = { method, body, duplex: 'half', headers: { authorization: `Bearer ${token}`, ...headers } };
    return handler.fetch(new Request(`http://localhost${path}`, init));
  }

  return { app, handler, ask, json: async (...request) => (await ask(...request)).json() };
}

/** Reads a stream until its text has something in it. */
function readerOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';

  async function until(wanted) {
    while (!text.includes(wanted)) {
      const { done, value } = await reader.read();
      if (done) throw new Error(`The stream ended without ${wanted}`);
      text += value;
    }
    return text;
  }

  return { until, cancel: () => reader.cancel() };
}

describe('the routes, as curl uses them', () => {
  it('create, send, read, search and delete', async () => {
    const { ask, json } = await start();
    const form = { 'content-type': 'application/x-www-form-urlencoded' };

    expect((await ask('POST /v1/sessions', '{"sessionId":"b","metadata":{"team":1}}', form)).status).toBe(201);
    expect(await json('POST /v1/sessions/b/send', '{"input":"Refund it"}', form)).toMatchObject({ response: 'Hello' });
    expect(await json('GET /v1/sessions/b')).toMatchObject({ sessionId: 'b', messages: [{}, {}], isRunning: false });
    expect(await json('POST /v1/sessions/b/abort')).toBeNull();
    expect((await json('GET /v1/sessions/?search=refund&limit=5&metadata={"team":1}')).sessions).toHaveLength(1);
    expect((await ask('DELETE /v1/sessions/b')).status).toBe(204);
    expect((await ask('GET /v1/sessions/b')).status).toBe(404);
  });

  it('approve a call while send waits', async () => {
    const { json } = await start({ script: [{ calls: [{ toolName: 'refund' }] }, 'Refunded'] });
    const sent = json('POST /v1/sessions/a/send', '{"input":"Go"}');

    await expect.poll(() => json('GET /v1/sessions/a/prompts')).toHaveLength(1);
    const [{ promptId }] = await json('GET /v1/sessions/a/prompts');
    await json('POST /v1/sessions/a/resolvePermission', JSON.stringify({ promptId, answer: 'allow' }));
    expect((await sent).response).toBe('Refunded');
  });

  it('honour Idempotency-Key, also on a server that has restarted', async () => {
    const { app, json } = await start();
    const key = { 'idempotency-key': '100%' };
    const send = () => json('POST /v1/sessions/a/send', '{"input":"Hi"}', key);
    expect(await send()).toEqual(await send());

    const created = await json('POST /v1/sessions', undefined, key);
    const headers = { ...key, authorization: `Bearer ${token}` };
    const again = await createHttpHandler(app, { token }).fetch(
      new Request('http://localhost/v1/sessions', { method: 'POST', headers }),
    );
    expect(await again.json()).toEqual(created);
  });

  it('give an attachment as a download, never as a page', async () => {
    const { ask, json } = await start();
    const attachments = [{ mediaType: 'text/html', data: btoa('<script>') }];
    const { messages } = await json('POST /v1/sessions/a/send', JSON.stringify({ input: 'Look', attachments }));

    const response = await ask(`GET /v1/sessions/a/blobs/${/[0-9a-f]{64}/.exec(JSON.stringify(messages))}`);
    expect(await response.text()).toBe('<script>');
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'application/octet-stream',
      'x-content-type-options': 'nosniff',
    });
  });

  it.each([
    ['POST /v1/sessions/a/submit', '{"input":', 400, 'malformed_json'],
    ['POST /v1/sessions/a/submit', new Uint8Array([0x22, 0xff, 0x22]), 400, 'malformed_json'],
    ['POST /v1/sessions/a/submit', '{"text":"Hi"}', 400, 'invalid_argument'],
    ['POST /v1/sessions/a/submit', 'null', 400, 'invalid_argument'],
    ['POST /v1/sessions/a/submit', '['.repeat(200), 400, 'depth_limit'],
    ['POST /v1/sessions/a/submit', ' '.repeat(2000), 413, 'size_limit'],
    ['POST /v1/sessions/a/explode', '{}', 404, 'unknown_operation'],
    ['POST /v1/sessions/a/__proto__', '{}', 404, 'unknown_operation'],
    ['POST /v1/sessions', '{"sessionId":"a"}', 409, 'session_exists'],
    ['POST /v1/sessions', '{"owner":"bob"}', 400, 'invalid_argument'],
    ['GET /v1/sessions?limit=0', undefined, 400, 'invalid_argument'],
    ['GET /v1/sessions?serch=x', undefined, 400, 'invalid_argument'],
    ['GET /v1/sessions/..%2Fa', undefined, 400, 'invalid_argument'],
    ['GET /v1/sessions/%E0%A4%A', undefined, 400, 'invalid_argument'],
    ['GET /v1/sessions/missing/events', undefined, 404, 'session_not_found'],
    ['PUT /v1/sessions/a', '{}', 404, 'unknown_operation'],
    ['GET /v1/nothing', undefined, 404, 'unknown_operation'],
    ['GET /v2/sessions', undefined, 400, 'protocol_version'],
  ])('refuse %s (%#)', async (line, body, status, problem) => {
    const response = await (await start({ limits: { messageBytes: 1000 } })).ask(line, body);
    const { error } = await response.json();
    expect([response.status, error.details?.reason ?? error.code]).toEqual([status, problem]);
  });

  it('refuse a stale client, an endless body and a flood, towards which both count', async () => {
    const { ask } = await start({ clock: createManualClock(), limits: { messageBytes: 1000, requestsPerSecond: 2 } });
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(100)) });

    expect((await ask('GET /v1', undefined, { 'holdfast-protocol': '0' })).status).toBe(400);
    expect((await ask('POST /v1/sessions', endless)).status).toBe(413);
    const flooded = await ask('GET /v1');
    expect([flooded.status, flooded.headers.get('retry-after')]).toEqual([429, '1']);
  });
});

describe('the stream of events', () => {
  it('resumes from Last-Event-ID with only what was missed, and has heartbeats', async () => {
    const clock = createManualClock();
    const { ask } = await start({ clock });
    const first = readerOf(await ask('GET /v1/sessions/a/events'));
    const [, id] = /^id: (.+)$/m.exec(await first.until('event: ready'));
    await first.cancel();

    await ask('POST /v1/sessions/a/rename', '{"name":"Missed"}');
    const second = readerOf(await ask('GET /v1/sessions/a/events', undefined, { 'last-event-id': id }));
    expect((await second.until('event: ready')).match(/^event: .+/gm)).toEqual(['event: commit', 'event: ready']);

    await clock.advance(15_000);
    await second.until(': heartbeat');
    await second.cancel();
    await expect.poll(() => clock.pendingTimers()).toEqual([]);
  });

  it('ends at the backlog for a client that stops reading, and goes on for another', async () => {
    const { ask } = await start({ limits: { backlogBytes: 10_000 } });
    const stalled = await ask('GET /v1/sessions/a/events');
    const reading = readerOf(await ask('GET /v1/sessions/a/events')).until('Name 99');

    for (let index = 0; index < 100; index++) await ask('POST /v1/sessions/a/rename', `{"name":"Name ${index}"}`);
    expect((await reading).match(/event: commit/g).length).toBeGreaterThanOrEqual(100);
    expect((await stalled.text()).length).toBeLessThan(10_300);
  });

  it('counts as a connection until the client leaves', async () => {
    const { ask } = await start({ limits: { connections: 1 } });
    await ask('HEAD /v1/sessions/a/events');
    await ask('GET /v1/sessions/missing/events');

    const first = await ask('GET /v1/sessions/a/events');
    expect([first.status, (await ask('GET /v1/sessions/a/events')).status]).toEqual([200, 429]);
    await first.body.cancel();
    expect((await ask('GET /v1/sessions/a/events')).status).toBe(200);
  });

  it('says that the server is stopping, and ends', async () => {
    const { ask, handler } = await start();
    const response = await ask('GET /v1/sessions/a/events');

    handler.close();
    expect(await response.text()).toContain('session_suspended');
    expect((await ask('GET /v1')).status).toBe(503);
  });

  it('reaches the client intact when it comes a byte at a time', async () => {
    const awkward = 'a\u2028b\u2029c\r\n\r\ndata: d 😀 é';
    const { handler } = await start({ script: () => awkward });
    const transform = (chunk, controller) => chunk.forEach((byte) => void controller.enqueue(Uint8Array.of(byte)));

    async function fetch(url, init) {
      const response = await handler.fetch(new Request(url, init));
      return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
    }

    await using host = await connectHttp('http://localhost', { token, fetch });
    expect((await (await host.session()).send('Hi')).response).toBe(awkward);
  });
});

describe('access', () => {
  it('needs a token or authorize, and serve makes up a token on loopback', async () => {
    const { app } = await start();
    expect(() => createHttpHandler(app, {})).toThrow('Give either token or authorize');
    expect(() => createHttpHandler(app, { token: '' })).toThrow('token');
    expect(() => createHttpHandler(app, { token, allowedOrigins: ['*'] })).toThrow('allowedOrigins');

    await using server = await serveHttp(app);
    expect([server.server.address().address, server.token.length]).toEqual(['127.0.0.1', 64]);
    await expect(serveHttp(app, { port: server.server.address().port })).rejects.toThrow('Choose another port');
  });

  it('gives CORS headers only to an allowed origin, on errors too', async () => {
    const { ask } = await start({ allowedOrigins: ['https://app.example'] });
    const outcomeOf = async (line, origin, headers) => {
      const response = await ask(line, undefined, { origin, ...headers });
      return [response.status, response.headers.get('access-control-allow-origin')];
    };

    const noToken = { authorization: '' };
    expect(await outcomeOf('OPTIONS /v1/sessions', 'https://app.example', noToken)).toEqual([
      204,
      'https://app.example',
    ]);
    expect(await outcomeOf('GET /v1/sessions', 'https://app.example', noToken)).toEqual([401, 'https://app.example']);
    expect(await outcomeOf('GET /v1/sessions', 'https://app.example')).toEqual([200, 'https://app.example']);
    expect(await outcomeOf('OPTIONS /v1/sessions', 'https://other.example')).toEqual([403, null]);
    expect(await outcomeOf('GET /v1/sessions', 'http://localhost')).toEqual([200, null]);
  });

  it('logs requests without their credentials', async () => {
    const records = [];
    const { ask } = await start({ onRequest: (record) => records.push(record) });
    await ask(`GET /v1/sessions?search=${token}`);
    await ask('GET /v1', undefined, { authorization: `Bearer ${token}x` });

    expect(records).toMatchObject([{ path: '/v1/sessions', status: 200, principal: '@app' }, { status: 401 }]);
    expect(JSON.stringify(records)).not.toContain(token);
  });

  it.each([
    ['throws', () => Promise.reject(new Error('ldap://secret'))],
    ['names no principal', () => ({ access: 'admin' })],
  ])('refuses, and reports it, when authorize %s', async (_name, authorize) => {
    const onError = vi.fn();
    const response = await (await start({ token: undefined, authorize, onError })).ask('GET /v1/sessions');

    expect([response.status, (await response.text()).includes('secret')]).toEqual([503, false]);
    expect(onError).toHaveBeenCalledOnce();
  });

  it('covers routes that are added, which also get the error responses', async () => {
    const addEcho = (app, gateway) =>
      app.post('/v1/sessions/:id/echo', async (context) =>
        context.json([context.var.caller.access, await readJson(context.req.raw, gateway.limits)]),
      );
    const { ask, json } = await start({ routes: [addEcho] });

    expect(await json('POST /v1/sessions/a/echo', '7')).toEqual(['admin', 7]);
    expect((await ask('POST /v1/sessions/a/echo', '{')).status).toBe(400);
    expect((await ask('POST /v1/sessions/a/echo', '7', { authorization: '' })).status).toBe(401);
    expect((await ask('GET /healthz', undefined, { authorization: '', host: 'pod-7' })).status).toBe(200);
  });
});

describe('the handler', () => {
  async function expectATurn(url, fetch) {
    await using host = await connectHttp(url, { token, fetch });
    expect((await (await host.session({ name: 'Mounted' })).send('Hi')).response).toBe('Hello');
  }

  it('mounts in Hono', async () => {
    const outer = new Hono().mount('/agent', (await start()).handler.fetch);
    await expectATurn('http://localhost/agent', async (url, init) => outer.request(url, init));
  });

  it('mounts in a route that is given the whole URL, as in Next.js', async () => {
    const { fetch: route } = (await start({ basePath: '/api/agent' })).handler;
    await expectATurn('http://localhost/api/agent/', (url, init) => route(new Request(url, init)));
  });

  it('describes the status of a listing, and its filter', async () => {
    const { paths, components } = await (await start()).json('GET /openapi.json');
    const schema = { enum: ['idle', 'running', 'waiting', 'failed'] };

    expect(paths['/v1/sessions'].get.parameters.find(({ name }) => name === 'status')).toMatchObject({ schema });
    expect(components.schemas.SessionPage.properties.sessions.items.properties.status).toMatchObject(schema);
  });

  it('describes the front-end routes where they are mounted, and gives no two routes one name', async () => {
    const frontEndsIn = ({ paths }) => Object.keys(paths).filter((path) => /ai-sdk|ag-ui/.test(path));
    const document = await (await start({ routes: [aiSdkRoutes(), agUiRoutes()] })).json('GET /openapi.json');
    const validator = new Validator();

    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(() => validator.resolveRefs()).not.toThrow();
    expect(frontEndsIn(document)).toHaveLength(10);
    expect(frontEndsIn(await (await start()).json('GET /openapi.json'))).toEqual([]);
    expect(document.paths['/v1/ag-ui'].post.requestBody.content['application/json'].schema.required).toContain(
      'threadId',
    );

    const names = Object.values(document.paths)
      .flatMap(Object.values)
      .flatMap(({ operationId }) => operationId ?? []);
    expect(names).toEqual([...new Set(names)]);
  });

  it('describes every operation in a valid OpenAPI document', async () => {
    const document = await (await start()).json('GET /openapi.json');
    const validator = new Validator();

    expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
    expect(() => validator.resolveRefs()).not.toThrow();
    expect(Object.keys(OPERATIONS).filter((name) => !document.paths[`/v1/sessions/{id}/${name}`])).toEqual([]);
    expect(document.components.schemas.submitArgs).toMatchObject({ required: ['input'], additionalProperties: false });
  });
});

it('takes every filter of a list of sessions, whatever its type', async () => {
  const { app, handler } = await start();
  const host = await connectHttp('http://localhost', {
    token,
    fetch: (url, init) => handler.fetch(new Request(url, init)),
  });
  onTestFinished(() => host.close());
  await (await app.createSession({ sessionId: 'b', name: '12', metadata: { tenant: 1 } })).close();
  const idsOf = async (query) => (await host.listSessions(query)).sessions.map(({ sessionId }) => sessionId).sort();

  expect(await idsOf({ updatedBefore: Number.MAX_SAFE_INTEGER })).toEqual(['a', 'b']);
  expect(await idsOf({ updatedBefore: 1 })).toEqual([]);
  expect(await idsOf({ reach: { owner: 'nobody', metadata: { tenant: 1 } } })).toEqual(['b']);
  expect(await idsOf({ search: '12', status: 'idle', metadata: { tenant: 1 }, limit: 5 })).toEqual(['b']);
});
