import { createManualClock } from '@holdfast/interface/session/testing';
import { bearerTokenOf } from '@holdfast/transport';
import { describe, expect, it } from 'vitest';
import { CARRIERS, startServer, statusOf } from './carriers.fixture.js';

/** A token is the number of seconds for which it holds, from the server's start. */
async function startExpiringServer(options) {
  const clock = createManualClock();
  const start = clock.now();
  const authorize = (request) => ({
    principal: 'ann',
    access: 'drive',
    expiresAt: start + bearerTokenOf(request) * 1000,
  });

  const server = await startServer({ clock, authorize, ...options });
  return { ...server, clock };
}

describe.each(CARRIERS)('over %s, credentials that expire', (_name, connect) => {
  it('are refused once they have', async () => {
    const { url } = await startExpiringServer();
    const refusal = { code: 'unauthenticated', message: expect.stringContaining('expired') };
    await expect(connect(url, { token: '0' })).rejects.toMatchObject(refusal);
  });

  it('end the connection of a client that has no others, and not its turn', async () => {
    const { url, app, clock } = await startExpiringServer({ script: () => ({ text: 'Wait', hang: true }) });
    const host = await connect(url, { token: '5' });
    const { completed } = await (await host.session({ sessionId: 'a' })).submit('Hi');
    const closed = statusOf(host, 'closed');

    await clock.advance(5000);
    expect((await closed).error.code).toBe('unauthenticated');
    await expect(completed).rejects.toMatchObject({ code: 'unauthenticated' });
    expect((await app.session({ sessionId: 'a' })).isRunning()).toBe(true);
  });

  it('are replaced without a break by a client whose token is a function', async () => {
    let finish;
    const until = new Promise((resolve) => (finish = resolve));
    const { url, clock } = await startExpiringServer({ script: () => ({ text: 'Done', until }) });

    let isRenewed = false;
    function token() {
      if (isRenewed) finish();
      return isRenewed ? '10' : '5';
    }
    const { completed } = await (await (await connect(url, { token })).session()).submit('Hi');

    isRenewed = true;
    await clock.advance(5000);
    expect((await completed).response).toBe('Done');
  });

  it('reach the host without their expiry', async () => {
    const callers = [];
    const wrap = (app) => ({
      listSessions: (query, caller) => callers.push(caller) && app.listSessions(query, caller),
    });

    await (await connect((await startExpiringServer({ wrap })).url, { token: '5' })).listSessions();
    expect(callers).toEqual([{ principal: 'ann', access: 'drive' }]);
  });
});
