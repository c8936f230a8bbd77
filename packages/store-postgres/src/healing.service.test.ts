import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { backgroundWork, createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { collect, control, eventually, fillDisk, sql, startServer, temporaryStore } from './store.fixture.js';

const HOST = fileURLToPath(new URL('host.fixture.mjs', import.meta.url));
const LEASE_MS = 200;

function start(store, reply, options = {}) {
  const errors = [];
  const model = createScriptedModel(({ messages }) => {
    const last = messages.at(-1);
    return reply(last.role === 'tool' ? last.results.map(textOf).join() : textOf(last));
  });

  const app = createApp({ store, model, onError: ({ code }) => errors.push(code), ...options });
  onTestFinished(() => app.close());
  return { app, model, errors };
}

const entriesOf = async (store, type) =>
  (await collect(store.readCommits('a'))).flatMap(({ entries }) => entries.filter((entry) => entry.type === type));

it('takes up the turn of a killed process after a restart inside its lease', async () => {
  const { store, schema } = temporaryStore();
  const host = spawn(process.execPath, [HOST, JSON.stringify({ schema, leaseMs: 3_600_000 })], { stdio: 'inherit' });
  expect(await once(host, 'exit')).toEqual([null, 'SIGKILL']);

  const { app, errors } = start(store, () => 'Done');
  expect(await app.recover()).toEqual([]);
  expect((await store.list()).sessions).toMatchObject([{ status: 'running' }]);

  // The lease was long so that the restart is inside it on any machine. Now it runs out.
  await sql(`UPDATE ${schema}.leases SET duration = interval '1 second' WHERE duration = interval '1 hour'`);
  await eventually(() => entriesOf(store, 'turn_end')).toMatchObject([{ turnId: 't', outcome: { response: 'Done' } }]);
  expect(errors).toEqual([]);
});

it('is not ready while the server refuses writes, and is again with no further request', async () => {
  const { store, schema } = temporaryStore();
  const { app } = start(store, () => 'Done');
  await app.recover();

  const mend = await fillDisk(schema);
  await expect(app.session()).rejects.toMatchObject({ code: 'store_failed' });
  expect(await app.getHealth()).toMatchObject({ isReady: false, failures: [{ error: { code: 'store_failed' } }] });

  await mend();
  expect(await app.getHealth()).toMatchObject({ isReady: true, failures: [] });
  expect(await sql(`SELECT hash FROM ${schema}.blobs`)).toEqual([]);
});

describe('when the server is away for longer than the lease and retryMs', () => {
  /** The tool `stop` stops the server, once. `outlast` starts it again when several retries have failed. */
  function startWithOutage(reply, options) {
    const { store } = temporaryStore({ leaseMs: LEASE_MS, retryMs: LEASE_MS });
    onTestFinished(startServer);
    let runs = 0;
    const run = async () => {
      if (++runs === 1) await control('stop');
      return 'Stopped';
    };

    const tools = [defineTool({ name: 'stop', description: 'Stops', input: z.object({}), effect: 'inspect', run })];
    const started = start(store, reply, { tools, ...options });

    async function outlast() {
      await eventually(() => started.errors.slice(0, 2)).toEqual(['outcome_unknown', 'store_failed']);
      await startServer();
    }
    return { ...started, store, outlast, countRuns: () => runs };
  }

  const STOP = { calls: [{ toolName: 'stop' }] };
  const stopThenEcho = (text) => (text === 'Stopped' ? 'Done' : STOP);

  it('finishes a turn with the result of its tool, on the same handle', async () => {
    const { app, store, outlast, countRuns } = startWithOutage(stopThenEcho);
    const turn = await (await app.session({ sessionId: 'a' })).submit('Go');

    await outlast();
    expect([(await turn.completed).response, countRuns()]).toEqual(['Done', 1]);
    expect(await entriesOf(store, 'turn_resumed')).toEqual([]);
    expect((await store.verify('a')).problems).toEqual([]);
  });

  it('goes on with a loop that nobody holds', async () => {
    const { app, outlast, countRuns } = startWithOutage(stopThenEcho);
    const session = await app.session({ sessionId: 'a' });
    await session.startLoop({ input: 'Go', schedule: { type: 'interval', everyMs: 1000 } });
    await session.release();

    await outlast();
    await eventually(countRuns).toBeGreaterThan(2);
  });

  it("finishes a parent whose subagent's append failed", async () => {
    const reply = (text) => {
      if (text.startsWith('Go')) return { calls: [{ toolName: 'agent', input: { agent: 'worker', task: 'Work' } }] };
      return text.startsWith('Work') ? STOP : `Saw ${text}`;
    };
    const agents = [{ name: 'worker', description: 'Works', instructions: 'Work.' }];
    const { app, outlast } = startWithOutage(reply, { extensions: [backgroundWork({ agents })] });
    const turn = await (await app.session({ sessionId: 'a' })).submit('Go');

    await outlast();
    expect((await turn.completed).response).toBe('Saw Saw Stopped');
  });
});
