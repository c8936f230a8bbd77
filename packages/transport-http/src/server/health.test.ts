import { createApp } from '@holdfast/framework';
import { createManualClock } from '@holdfast/interface/session/testing';
import { createHttpHandler } from '@holdfast/transport-http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';

const WELL = { isReady: true, dueCount: 0, lateMs: 0, failures: [] };
const failure = { sessionId: 'private', error: { code: 'store_failed', message: '/srv/data' }, attempts: 2, since: 0 };
const UNWELL = { isReady: false, dueCount: 3, lateMs: 40, failures: [failure] };

function start(members = {}, options = {}) {
  const [app, clock, onError] = [createApp(), createManualClock(), vi.fn()];
  const authorize = ({ headers }) => headers.has('x-access') && { principal: 'ann', access: headers.get('x-access') };
  const handler = createHttpHandler({ ...app, ...members }, { authorize, clock, onError, ...options });
  onTestFinished(() => app.close());

  async function get(url, headers) {
    const response = await handler.fetch(new Request(url, { headers }));
    return [response.status, await response.json()];
  }
  return { app, handler, clock, onError, get, probe: () => get('http://pod-7:4653/readyz') };
}

const READY = [200, { status: 'ready' }];
const NOT_READY = [503, { status: 'not_ready' }];

describe('the readiness route', () => {
  it('follows the host under any name, and tells nothing else', async () => {
    const getHealth = vi.fn().mockResolvedValueOnce(WELL).mockResolvedValueOnce(UNWELL).mockResolvedValue(WELL);
    const { clock, probe } = start({ getHealth });

    for (const expected of [READY, NOT_READY, READY]) {
      expect(await probe()).toEqual(expected);
      await clock.advance(250);
    }
  });

  it('asks the host once for a flood', async () => {
    const getHealth = vi.fn(async () => WELL);
    const { probe } = start({ getHealth });

    await Promise.all(Array.from({ length: 200 }, probe));
    expect(await probe()).toEqual(READY);
    expect(getHealth).toHaveBeenCalledOnce();
  });

  it.each(['app', 'handler'])('is not ready once the %s is closing', async (part) => {
    const started = start();
    expect(await started.probe()).toEqual(READY);

    await started[part].close();
    await started.clock.advance(250);
    expect(await started.probe()).toEqual(NOT_READY);
  });

  it('is not ready if the host throws, which is reported once', async () => {
    const { clock, probe, onError } = start({ getHealth: () => Promise.reject(new Error('/srv/data')) });

    expect(await probe()).toEqual(NOT_READY);
    await clock.advance(1000);
    expect(await probe()).toEqual(NOT_READY);
    expect(onError).toHaveBeenCalledOnce();
  });

  it('is not ready while the host hangs, and does not ask it again meanwhile', async () => {
    const getHealth = vi.fn(() => new Promise(() => undefined));
    const { clock, probe } = start({ getHealth });

    const first = probe();
    await clock.advance((await clock.waitForTimer()).delayMs);
    expect([await first, await probe()]).toEqual([NOT_READY, NOT_READY]);
    expect(getHealth).toHaveBeenCalledOnce();
  });

  it('is ready for a host that reports no health', async () => {
    expect(await start({ getHealth: undefined }).probe()).toEqual(READY);
  });

  it.each(['', '/api/'])("gives way to the app's own route, under the base path %j", async (basePath) => {
    const url = `http://localhost${basePath || '/'}readyz`;
    const routes = [(app) => app.get('/readyz', () => Response.json('own'))];

    expect(await start({}, { basePath }).get(url)).toEqual(READY);
    expect(await start({}, { basePath, routes }).get(url)).toEqual([200, 'own']);
  });
});

it('gives the counts to an admin alone, and no session id or error text to anyone', async () => {
  const { get } = start({ getHealth: async () => UNWELL });
  const read = (access) => get('http://localhost/v1/health', access && { 'x-access': access });

  expect(await read('admin')).toEqual([200, { isReady: false, dueCount: 3, lateMs: 40, failureCount: 1 }]);
  expect([(await read('drive'))[0], (await read('observe'))[0], (await read())[0]]).toEqual([403, 403, 401]);
});
