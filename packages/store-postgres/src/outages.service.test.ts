import { inspect } from 'node:util';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import {
  commitAt,
  control,
  eventually,
  headerOf,
  sql,
  startServer,
  stopServer,
  temporaryPool,
  temporaryStore,
  url,
} from './store.fixture.js';

it('only delays a turn when the server restarts in the middle of it', async () => {
  const { store, errors } = temporaryStore();
  let runs = 0;
  let noteStopped;
  const stopped = new Promise((resolve) => {
    noteStopped = resolve;
  });

  const run = async () => {
    runs++;
    noteStopped(await control('stop'));
    return 'done';
  };
  const tools = [defineTool({ name: 'work', description: 'Work', input: z.object({}), effect: 'inspect', run })];
  const app = createApp({
    store,
    tools,
    model: createScriptedModel([{ calls: [{ toolName: 'work' }] }, 'One', 'Two']),
  });
  const session = await app.session({ sessionId: 'a' });

  onTestFinished(startServer);
  const first = await session.submit('Go');
  await stopped;
  let isAcknowledged = false;
  const second = session.submit('Again').finally(() => {
    isAcknowledged = true;
  });
  await eventually(() => errors.length).toBeGreaterThan(0);
  expect(isAcknowledged).toBe(false);
  await startServer();

  expect((await first.completed).response).toBe('One');
  expect((await (await second).completed).response).toBe('Two');
  expect(runs).toBe(1);

  await app.close();
  expect((await store.verify('a')).problems).toEqual([]);
  expect(inspect(errors, { depth: 20, showHidden: true })).not.toContain(new URL(url).password);
});

it('fails after retryMs, and later frees a session whose writer could not close', async () => {
  const { store, schema } = temporaryStore({ source: temporaryPool(), retryMs: 100, leaseMs: 1000 });
  const writer = await store.create(headerOf('a'));
  const survivor = await store.create(headerOf('b'));
  const listener = await store.database.connect();
  const listenerEnded = new Promise((resolve) => listener.on('end', resolve));

  await stopServer();
  await listenerEnded;
  for (const attempt of [
    () => writer.append({ commit: commitAt(1) }),
    () => writer.close(),
    () => store.database.connect(),
  ]) {
    const error = await attempt().catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'store_failed', message: expect.stringContaining(new URL(url).host) });
    expect(inspect(error, { depth: 20, showHidden: true })).not.toContain(new URL(url).password);
  }
  await writer.close();
  await startServer();

  await eventually(() => sql(`SELECT session_id FROM ${schema}.sessions WHERE holder IS NULL`)).toEqual([
    { session_id: 'a' },
  ]);
  expect((await temporaryStore({ schema }).store.open('a')).status).toBe('valid');
  await survivor.append({ commit: commitAt(1) });
});

it('counts a lease from the start of the server, since nobody could renew it before', async () => {
  const { store, schema } = temporaryStore({ leaseMs: 3_600_000 });
  await store.create(headerOf('a'));
  await sql(`UPDATE ${schema}.leases SET renewed_at = now() - interval '90 minutes'`);

  await stopServer();
  await startServer();
  expect((await temporaryStore({ schema }).store.open('a')).status).toBe('locked');
});

it('fails at once if the server was never reached, and works once it is there', async () => {
  const { store } = temporaryStore({ retryMs: 3_600_000 });

  await stopServer();
  await expect(store.list()).rejects.toMatchObject({ code: 'store_failed' });
  await startServer();
  expect(await store.list()).toEqual({ sessions: [] });
});

it('closes while the server is away, and ends the statements that wait for it', async () => {
  const { store } = temporaryStore({ retryMs: 3_600_000 });
  const writer = await store.create(headerOf('a'));

  await stopServer();
  const appending = writer.append({ commit: commitAt(1) }).catch((error) => error.code);
  await store.close();
  expect(['store_failed', 'wrong_state']).toContain(await appending);
});
