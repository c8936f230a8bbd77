import { backgroundWork, createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { suspend } from '@holdfast/interface/tool';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { controlPostgres, eventually, temporaryCluster } from './cluster.fixture.js';
import { gate, startProxy, toolCallingModel, toolOf } from './scripts.fixture.js';

const HEALTHY = { isReady: true, dueCount: 0, lateMs: 0, failures: [] };
const hanging = () => createScriptedModel(() => ({ hang: true }));

/** Leaves an unfinished turn, which has the session's id, in the store. It dates from a minute ago. */
async function strand({ store, sql }, sessionId, appOptions = {}, sessionOptions = {}) {
  const outside = createApp({ store, model: hanging(), ...appOptions });
  await (await outside.session({ sessionId, ...sessionOptions })).submit('hello', { turnId: sessionId });
  await outside.close();
  await sql('UPDATE SCHEMA.sessions SET updated_at = updated_at - 60000 WHERE session_id = $1', [sessionId]);
}

const hasEnded = async ({ store }, sessionId, turnId = sessionId) =>
  (await store.findCommit(sessionId, `end:${turnId}`)) !== undefined;

async function countEvents({ workflowOf }, sessionId, type) {
  const { events } = await (await workflowOf(sessionId)).fetchHistory();
  return events.filter((event) => event[`${type}EventAttributes`]).length;
}

describe('overdue work that Temporal does not know of', () => {
  it("is woken once by two workers, apart from a closed chat's turn", async () => {
    const cluster = temporaryCluster();
    await strand(cluster, 'chat', { attended: true });
    await strand(cluster, 'a');
    await Promise.all([1, 2].map(() => cluster.worker({ model: toolCallingModel() })));

    await eventually(() => hasEnded(cluster, 'a')).toBe(true);
    expect(await countEvents(cluster, 'a', 'workflowExecutionSignaled')).toBe(1);
    await expect((await cluster.workflowOf('chat')).describe()).rejects.toThrow('not found');

    const host = await cluster.gateway();
    await eventually(() => host.getHealth()).toEqual(HEALTHY);
    expect(await host.recover()).toEqual(['chat']);
    await eventually(() => hasEnded(cluster, 'chat')).toBe(true);
  });

  it('is woken after Temporal has lost its timer', async () => {
    const cluster = temporaryCluster();
    const nap = toolOf('nap', 'inspect', {
      run: () => suspend({ type: 'time', until: Date.now() + 5000 }),
      resume: () => 'Rested',
    });
    await cluster.worker({ model: toolCallingModel(), tools: [nap] });
    const { turnId } = await (await (await cluster.gateway()).session({ sessionId: 'a' })).submit('nap');

    await eventually(() => countEvents(cluster, 'a', 'timerStarted')).toBe(1);
    await (await cluster.workflowOf('a')).terminate();
    await eventually(() => hasEnded(cluster, 'a', turnId)).toBe(true);
  });

  it('is woken on a hint from a session that could not reach it', async () => {
    const { store, worker, workflowOf } = temporaryCluster();
    const extensions = [backgroundWork({ agents: [{ name: 'clerk', description: 'Pays' }] })];
    const tools = [toolOf('pay', 'execute', { run: () => 'Paid' })];
    const delegate = { calls: [{ toolName: 'agent', input: { agent: 'clerk', task: 'Pay' } }] };
    const model = createScriptedModel([delegate, { calls: [{ toolName: 'pay', input: {} }] }]);

    const outside = createApp({ store, model, tools, extensions });
    const parent = await outside.session({ sessionId: 'a' });
    await parent.submit('Go');
    await eventually(() => parent.getOpenPrompts()).toHaveLength(1);
    await outside.close();
    const [{ sessionId: childId }] = (await store.list({ parentSessionId: 'a' })).sessions;

    // Opening a parent opens its children. The child waits for a person, so no sweep would find it.
    const { host, store: own } = await worker({ model, tools, extensions });
    const load = own.load.bind(own);
    vi.spyOn(own, 'load').mockImplementation((id) => (id === childId ? Promise.reject(new Error('Away')) : load(id)));
    await (await host.session({ sessionId: 'a' })).rename('Opened');

    const workflow = await workflowOf(childId);
    await eventually(() => workflow.describe()).toMatchObject({ type: 'holdfastSession' });
  });
});

describe('work that cannot run', () => {
  it('is tried once and then left for a while, and a repeated failure is reported once', async () => {
    const cluster = temporaryCluster();
    await strand(cluster, 'needs-code', {}, { model: hanging() });
    for (const sessionId of ['broken-1', 'broken-2']) await strand(cluster, sessionId);

    const configure = ({ sessionId }) => {
      if (sessionId.startsWith('broken')) throw new Error('No such tenant');
      return {};
    };
    const { app } = await cluster.worker({ model: toolCallingModel(), configure });
    const failure = { attempts: 1, error: { message: expect.stringContaining('No such tenant') } };
    await eventually(() => app.getHealth()).toMatchObject({ isReady: true, dueCount: 2, failures: [failure, failure] });

    // A later sweep finds this one.
    await strand(cluster, 'a');
    await eventually(() => hasEnded(cluster, 'a')).toBe(true);

    for (const sessionId of ['needs-code', 'broken-1'])
      expect(await countEvents(cluster, sessionId, 'activityTaskScheduled')).toBe(1);
    expect(cluster.errors).toHaveLength(1);
  });
});

describe('health', () => {
  it('counts work as due until a worker runs it', async () => {
    const cluster = temporaryCluster();
    const host = await cluster.gateway();
    await strand(cluster, 'a');

    const { lateMs, ...rest } = await host.getHealth();
    expect(rest).toEqual({ isReady: true, dueCount: 1, failures: [] });
    expect(lateMs).toBeGreaterThanOrEqual(60_000);

    const model = toolCallingModel(gate().opened);
    const { app } = await cluster.worker({ model });
    await host.recover();
    await eventually(() => model.requests).toHaveLength(1);
    expect([await host.getHealth(), await app.getHealth()]).toEqual([HEALTHY, HEALTHY]);

    await Promise.all([host.close(), app.close()]);
    expect([(await host.getHealth()).isReady, (await app.getHealth()).isReady]).toEqual([false, false]);
  });

  it('is not ready while PostgreSQL is away', async () => {
    const { gateway, worker } = temporaryCluster();
    const hosts = [await gateway(), (await worker({})).app];
    const read = () => Promise.all(hosts.map((host) => host.getHealth()));
    const away = { isReady: false, failures: [{ error: { code: 'store_failed' } }] };

    onTestFinished(() => controlPostgres('start'));
    await controlPostgres('stop');
    expect(await read()).toMatchObject([away, away]);

    await controlPostgres('start');
    await eventually(read).toEqual([HEALTHY, HEALTHY]);
  });

  it('is not ready while Temporal is away', async () => {
    const { address, cut } = await startProxy();
    const host = await temporaryCluster().gateway({ temporal: { address } });
    expect(await host.getHealth()).toEqual(HEALTHY);

    cut();
    await host.getHealth();
    expect(await host.getHealth()).toMatchObject({
      isReady: false,
      failures: [{ attempts: 2, error: { code: 'server_unavailable', message: expect.stringContaining(address) } }],
    });
  });
});
