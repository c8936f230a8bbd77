import { bearerTokenOf } from '@holdfast/transport';
import { describe, expect, it, vi } from 'vitest';
import { CARRIERS, startProxy, startServer, statusOf } from './carriers.fixture.js';

const sam = (more) => ({ principal: 'sam', access: 'drive', ...more });
const CALLERS = {
  ann: { principal: 'ann', access: 'chat', metadata: { tenant: 'acme' } },
  acme: sam({ scope: { tenant: 'acme' } }),
  other: sam({ scope: { tenant: 'other' } }),
  posing: sam({ isSession: true }),
  empty: sam({ scope: {} }),
  valueless: sam({ scope: { tenant: undefined } }),
};

const start = (options) => startServer({ authorize: (request) => CALLERS[bearerTokenOf(request)], ...options });

describe.each(CARRIERS)('over %s', (_name, connect) => {
  it('a link is not lent to the same principal with another scope', async () => {
    const { url } = await start();
    const { sessionId } = await (await connect(url, { token: 'ann' })).createSession();
    await (await connect(url, { token: 'acme' })).session({ sessionId });

    const opening = (await connect(url, { token: 'other' })).openSession(sessionId);
    await expect(opening).rejects.toMatchObject({ code: 'session_not_found' });
  });

  it('authorize cannot make a caller pass for a session', async () => {
    const { url } = await start({ appOptions: { can: () => false } });
    const creating = (await connect(url, { token: 'posing' })).createSession();
    await expect(creating).rejects.toMatchObject({ code: 'forbidden' });
  });

  it.each(['empty', 'valueless'])('a scope that is %s is refused, and the log says why', async (token) => {
    const onError = vi.fn();
    const { url } = await start({ onError });

    await expect(connect(url, { token })).rejects.toMatchObject({ details: { reason: 'authorize_failed' } });
    expect(onError.mock.calls[0][0].cause.message).toContain('scope');
  });

  it('a chat caller has one id for a session that it named, and rejoins it', async () => {
    let verdict = 'pass';
    const host = await connect(await startProxy(await start(), () => verdict), { token: 'ann' });
    const session = await host.session({ sessionId: 'help' });
    expect((await host.openSession('help')).sessionId).toBe(session.getSessionId());

    const lost = statusOf(host, 'reconnecting');
    verdict = 'cut';
    const sent = session.send('Hi');
    await lost;
    verdict = 'pass';

    expect((await sent).response).toBe('One two');
    expect((await host.session({ sessionId: 'help' })).getMessages()).toHaveLength(2);
  });
});

it('a creation is remembered for the whole caller', async () => {
  const { gateway, app } = await start();
  for (const token of ['acme', 'other', 'acme']) await gateway.createSession(CALLERS[token], { requestId: 'same' });

  expect((await app.listSessions()).sessions.map(({ metadata }) => metadata.tenant).sort()).toEqual(['acme', 'other']);
});

it("a chat caller's retry does not claim a session that another request named", async () => {
  const { gateway } = await start();
  const options = { sessionId: 'help' };
  await gateway.createSession(CALLERS.ann, { options, requestId: 'first' });

  const retry = gateway.createSession(CALLERS.ann, { options, requestId: 'second', isRetry: true });
  await expect(retry).rejects.toMatchObject({ code: 'session_exists' });
});
