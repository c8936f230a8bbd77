import { once } from 'node:events';
import { request } from 'node:http';
import { createError, isTransientError, OPERATIONS } from '@holdfast/interface/session';
import { bearerTokenOf } from '@holdfast/transport';
import { describe, expect, it } from 'vitest';
import { CARRIERS, startServer } from './carriers.fixture.js';

const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': btoa('sixteen bytes!!!'),
};

async function statusOf(url, headers) {
  const sent = request(url, { headers, agent: false }).end();
  const [response, socket] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
  (socket ?? response).destroy();
  return response.statusCode;
}

describe.each([
  ['/v1/sessions', {}, 200],
  ['/v1/sessions/a/events', {}, 200],
  ['/v1/ws', UPGRADE, 101],
])('%s', (path, own, success) => {
  const authorization = 'Bearer secret';

  async function askerFor(options) {
    const { app, url } = await startServer(options);
    await app.createSession({ sessionId: 'a' });
    return { url, ask: (headers, query = '') => statusOf(url + path + query, { ...own, ...headers }) };
  }

  it('is refused by default with no token, a foreign Origin or a foreign Host', async () => {
    const { url, ask } = await askerFor();

    expect([await ask({ authorization }), await ask({ authorization, origin: url })]).toEqual([success, success]);
    expect(await ask({}, '?token=secret')).toBe(401);
    for (const wrong of ['Bearer secre', 'Bearer secretsecret', 'Basic secret', 'Bearer ']) {
      expect(await ask({ authorization: wrong })).toBe(401);
    }
    for (const origin of ['https://other.example', 'null', 'http://127.0.0.1:1']) {
      expect(await ask({ authorization, origin })).toBe(403);
    }
    for (const host of ['other.example', 'localhost.other.example']) {
      expect(await ask({ authorization, host, origin: `http://${host}` })).toBe(403);
    }
  });

  it('is served for a Host and an Origin that were allowed', async () => {
    const { ask } = await askerFor({ allowedHosts: ['Agent.example'], allowedOrigins: ['https://app.example'] });
    expect(await ask({ authorization, host: 'agent.example:8080', origin: 'https://app.example' })).toBe(success);
  });
});

describe.each(CARRIERS)('over %s', (_name, connect) => {
  it('a wrong token is a coded error that does not repeat it', async () => {
    const error = await connect((await startServer()).url, { token: 'wrong-one' }).catch((failure) => failure);
    expect([error.code, error.details.reason]).toEqual(['unauthenticated', 'unauthenticated']);
    expect(error.message).not.toContain('wrong-one');
  });

  it.each([
    [createError('forbidden', 'Banned.'), 'forbidden', false],
    [createError('unauthenticated', 'Expired.'), 'unauthenticated', false],
    [createError('rate_limited', 'Over the plan.'), 'rate_limited', true],
    [new Error('The directory is down'), 'server_unavailable', true],
  ])('a client learns whether to try again when authorize throws %s', async (thrown, code, isTransient) => {
    const { url } = await startServer({ authorize: () => Promise.reject(thrown), onError: () => {} });
    const error = await connect(url).catch((failure) => failure);
    expect([error.code, isTransientError(error)]).toEqual([code, isTransient]);
  });

  async function startTenants() {
    const authorize = (sent) => {
      const [principal, access] = bearerTokenOf(sent).split(':');
      return { principal, access };
    };
    const { url } = await startServer({ authorize });
    const mine = await (await connect(url, { token: 'ann:admin' })).session({ sessionId: 'mine' });
    return { url, mine };
  }

  it("no route reaches another principal's session, its blobs or its forks", async () => {
    const { url, mine } = await startTenants();
    const attachments = [{ mediaType: 'text/plain', data: btoa('private') }];
    const [hash] = /[0-9a-f]{64}/.exec(JSON.stringify(await mine.send('Keep this', { attachments })));
    const forkId = (await mine.fork()).getSessionId();
    const before = mine.getState();

    const bob = await connect(url, { token: 'bob:admin' });
    const notFound = { code: 'session_not_found' };
    for (const sessionId of ['mine', forkId]) {
      await expect(bob.openSession(sessionId)).rejects.toMatchObject(notFound);
      await expect(bob.createSession({ parentSessionId: sessionId })).rejects.toMatchObject(notFound);
      await expect(bob.deleteSession(sessionId)).rejects.toMatchObject(notFound);
    }
    await expect((await bob.session()).readBlob(hash)).rejects.toMatchObject({ code: 'blob_not_found' });

    const headers = { authorization: 'Bearer bob:admin', 'holdfast-retry': 'true', 'idempotency-key': 'k' };
    const codeOf = async (path, init) =>
      (await (await fetch(`${url}/v1/sessions${path}`, { headers, ...init })).json()).error?.code;
    for (const path of ['', '/prompts', '/events', '/events?mode=drive', `/blobs/${hash}`]) {
      expect(await codeOf(`/mine${path}`)).toBe('session_not_found');
    }
    for (const [name, { args }] of Object.entries(OPERATIONS)) {
      const expected = args.safeParse({}).success ? 'session_not_found' : 'invalid_argument';
      expect(await codeOf(`/mine/${name}`, { method: 'POST' })).toBe(expected);
    }
    expect(await codeOf('', { method: 'POST', body: '{"sessionId":"mine"}' })).toBe('session_exists');
    expect(mine.getState()).toEqual(before);
  });

  it("neither a driver id nor an admin's open link lends access to a lesser caller", async () => {
    const { url } = await startTenants();
    const driver = await (await connect(url, { token: 'ann:drive' })).session({ sessionId: 'mine' });
    const observer = await (await connect(url, { token: 'ann:observe' })).session({ sessionId: 'mine' });

    await expect(driver.setCwd('/')).rejects.toMatchObject({ code: 'forbidden' });
    await expect(observer.submit('Hi', { driverId: 'owner' })).rejects.toMatchObject({ code: 'forbidden' });
    await expect(observer.fork()).rejects.toMatchObject({ code: 'forbidden' });
  });

  it('a caller who may drive can fork a session that it only observes', async () => {
    const { url, mine } = await startTenants();
    await mine.send('Hi');

    const host = await connect(url, { token: 'ann:drive' });
    const fork = await (await host.session({ sessionId: 'mine', mode: 'observe' })).fork();
    await fork.send('More');
    expect([mine.getMessages().length, fork.getMessages().length]).toEqual([2, 4]);
  });
});

it('a request that only offers HTTP/2 is served as usual beside the socket', async () => {
  const { url, app } = await startServer();
  const headers = { authorization: 'Bearer secret', connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c' };
  const sent = request(`${url}/v1/sessions`, { method: 'POST', headers, agent: false }).end('{"sessionId":"java"}');

  expect((await once(sent, 'response'))[0].resume().statusCode).toBe(201);
  expect((await app.listSessions()).sessions).toMatchObject([{ sessionId: 'java' }]);
});
