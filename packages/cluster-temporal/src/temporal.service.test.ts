import { once } from 'node:events';
import { inspect } from 'node:util';
import { startReplica } from '@holdfast/cluster-postgres';
import { backgroundWork, createApp } from '@holdfast/framework';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { suspend } from '@holdfast/interface/tool';
import { Context } from '@temporalio/activity';
import { describe, expect, it, vi } from 'vitest';
import { eventually } from '../../cluster-postgres/src/cluster.fixture.js';
import {
  closedPort,
  gate,
  HEALTHY,
  hasEnded,
  strand,
  toolCallingModel,
  toolOf,
} from '../../cluster-postgres/src/scripts.fixture.js';
import { startProxy, statusOf, temporal, temporalCluster } from './temporal.fixture.js';

async function countEvents({ workflowOf }, sessionId, type) {
  const { events } = await (await workflowOf(sessionId)).fetchHistory();
  return events.filter((event) => event[`${type}EventAttributes`]).length;
}

describe('sleeping and waking', () => {
  it('keeps no worker and no workflow for a session that waits for a person, even while it is watched', async () => {
    const { gateway, worker, workflowOf, sql, errors } = temporalCluster();
    const runs = [];
    const tools = [toolOf('pay', 'execute', { run: () => `${runs.push('paid')}` })];
    const first = await worker({ model: toolCallingModel(), tools });
    const session = await (await gateway()).session({ sessionId: 'a' });

    const { completed } = await session.submit('pay');
    await eventually(() => session.getOpenPrompts()).toHaveLength(1);
    const workflow = await workflowOf('a');
    await eventually(() => statusOf(workflow)).toBe('COMPLETED');
    expect(await sql('SELECT worker FROM SCHEMA.cluster_placements')).toEqual([{ worker: null }]);

    await first.close();
    const late = await (await gateway()).session({ sessionId: 'a' });
    expect(late.getState()).toEqual(session.getState());

    await worker({ model: toolCallingModel(), tools });
    await late.resolvePermission(late.getOpenPrompts()[0].promptId, 'allow');
    expect([(await completed).response, runs, errors]).toEqual(['Done', ['paid'], []]);
  });

  it("wakes a session on Temporal's timer, with no gateway and on another worker", async () => {
    const { gateway, worker, workflowOf, store } = temporalCluster();
    const nap = toolOf('nap', 'inspect', {
      run: () => suspend({ type: 'time', until: Date.now() + 1500 }),
      resume: () => 'Rested',
    });
    const first = await worker({ model: toolCallingModel(), tools: [nap] });
    const host = await gateway();

    const { turnId } = await (await host.session({ sessionId: 'a' })).submit('nap');
    await host.close();
    await eventually(async () => (await store.list()).sessions[0].wakeAt).not.toBe(0);
    await first.close();

    await worker({ model: toolCallingModel(), tools: [nap] });
    await eventually(async () => statusOf(await workflowOf('a'))).toBe('COMPLETED');
    expect(await store.findCommit('a', `end:${turnId}`)).toBeDefined();
  });

  it('sleeps until a loop is next due, and holds a bounded history with none of the conversation', async () => {
    const { gateway, worker, workflowOf } = temporalCluster();
    await worker({ model: toolCallingModel(), extensions: [backgroundWork()] });
    const session = await (await gateway()).session({ sessionId: 'a', name: 'Confidential' });
    await session.startLoop({ input: 'Confidential', schedule: { type: 'interval', everyMs: 3_600_000 } });

    const workflow = await workflowOf('a');
    const history = async () => (await workflow.fetchHistory()).events;
    const timer = async () => (await history()).at(-1).timerStartedEventAttributes;
    const lengths = [];

    for (let round = 0; round < 12; round++) {
      await session.send('Confidential');
      await eventually(timer).toBeTruthy();
      lengths.push((await history()).length);
    }

    const payloads = [];
    JSON.stringify(await history(), (key, value) => (key === 'data' ? payloads.push(atob(value)) : value));

    expect(Number((await timer()).startToFireTimeout.seconds)).toBeGreaterThan(3000);
    expect(lengths).not.toEqual(lengths.toSorted((first, second) => first - second));
    expect(payloads).toContain('"a"');
    expect(payloads.join()).not.toContain('Confidential');
  });
});

describe('overdue work that Temporal does not know of', () => {
  it("is woken once by two workers, apart from a closed chat's turn", async () => {
    const cluster = temporalCluster();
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
    const cluster = temporalCluster();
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
    const { store, worker, workflowOf } = temporalCluster();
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

describe('a worker that has been replaced', () => {
  it('does not evict the writer of the attempt that came after it', async () => {
    const { gateway, worker, store, sql, errors } = temporalCluster();
    const [reached, resumed] = [gate(), gate()];
    const host = await gateway();
    await sql("INSERT INTO SCHEMA.cluster_placements VALUES ('a', 1, 'dead', false)");

    // The worker is held up between taking the placement over and evicting the dead one's writer.
    const slow = await worker({ model: toolCallingModel() });
    const evict = slow.store.evictWriter.bind(slow.store);
    slow.store.evictWriter = async (...args) => {
      reached.open();
      await resumed.opened;
      await evict(...args);
    };

    const header = { formatVersion: 1, sessionId: 'a', createdAt: 1, owner: '@app', metadata: {} };
    const entries = [{ type: 'warning', seq: 1, at: 1, code: 'note', message: 'First' }];
    const commit = { seq: 1, id: 'first', at: 1, entries, summary: { wakeAt: 0 } };
    await (await store.create(header, [{ commit }])).close();
    await host.recover();
    await reached.opened;

    await sql("UPDATE SCHEMA.cluster_placements SET token = token + 3600000, worker = 'later'");
    const { writer } = await store.open('a');
    resumed.open();
    await eventually(() => errors.map(({ code }) => code)).toContain('session_suspended');

    const next = { seq: 2, id: 'second', at: 2, entries: [{ ...entries[0], seq: 2 }], summary: { wakeAt: null } };
    await expect(writer.append({ commit: next })).resolves.toBeUndefined();
  });
});

describe('when a service is unavailable', () => {
  it('says that no worker took a request, and does not carry it out later', async () => {
    const { gateway, worker, store, sql, workflowOf } = temporalCluster();
    const host = await gateway({ requestTimeoutMs: 400 });

    await expect(host.session({ sessionId: 'a' })).rejects.toMatchObject({
      code: 'server_unavailable',
      message: expect.stringContaining('No worker took a request for session "a"'),
    });
    await eventually(() => sql('SELECT FROM SCHEMA.cluster_requests')).toEqual([]);

    await worker({ model: toolCallingModel() });
    await eventually(async () => statusOf(await workflowOf('a'))).toBe('COMPLETED');
    expect((await store.list()).sessions).toEqual([]);
  });

  it('goes on with a running session after its heartbeats to Temporal have timed out', async () => {
    const { gateway, worker } = temporalCluster();
    const proxy = await startProxy();
    const first = await worker({ model: toolCallingModel() });
    const session = await (await gateway({ heartbeatTimeoutMs: 3000 })).session();
    await first.close();

    // The turn is the first request of its activity, so its tool runs in that activity's context.
    async function run() {
      proxy.cut();
      await once(Context.current().cancellationSignal, 'abort');
      return Context.current().cancellationSignal.reason.message;
    }

    const completed = session.send('wait');
    const tools = [toolOf('wait', 'inspect', { run })];
    await worker({ model: toolCallingModel(), tools }, { temporal: { address: proxy.address }, idleMs: 60_000 });

    expect((await completed).messages.map(textOf)).toContain('TIMED_OUT');
    expect((await completed).response).toBe('Done');
    expect((await session.send('more')).response).toBe('Echo: more');
  });

  it('signals once for a request, however long that waits, so that a backlog does not grow by itself', async () => {
    const { gateway, workflowOf } = temporalCluster();
    const host = await gateway({ requestTimeoutMs: 1000 });
    await expect(host.session({ sessionId: 'a' })).rejects.toMatchObject({ code: 'server_unavailable' });

    const signals = async () => {
      const { events } = await (await workflowOf('a')).fetchHistory();
      return events.filter((event) => event.workflowExecutionSignaledEventAttributes);
    };
    await eventually(signals).toHaveLength(1);
  });

  it('names a Temporal server that is not there, or a namespace that it lacks', async () => {
    const { gateway, worker } = temporalCluster();
    const address = `127.0.0.1:${await closedPort()}`;

    for (const start of [gateway, (options) => worker({}, options)]) {
      const error = await start({ temporal: { address, apiKey: 'hunter2', tls: false } }).catch((failure) => failure);
      expect([error.code, error.message]).toEqual(['server_unavailable', expect.stringContaining(address)]);
      expect(inspect(error, { depth: 10 })).not.toContain('hunter2');
    }
    await expect(gateway({ temporal: { ...temporal, namespace: 'nowhere' } })).rejects.toThrow(/nowhere is not found/);
  });

  it('is not ready while Temporal is away', async () => {
    const { address, cut } = await startProxy();
    const host = await temporalCluster().gateway({ temporal: { address } });
    expect(await host.getHealth()).toEqual(HEALTHY);

    cut();
    await host.getHealth();
    expect(await host.getHealth()).toMatchObject({
      isReady: false,
      failures: [{ attempts: 2, error: { code: 'server_unavailable', message: expect.stringContaining(address) } }],
    });
  });
});

describe('wrong use', () => {
  it('refuses bad options by name, and does not repeat an address that holds a password', async () => {
    const { gateway, worker } = temporalCluster();

    await expect(gateway({ store: {} })).rejects.toThrow('store: must be a PostgresSessionStore');
    await expect(gateway({ heartbeatMs: 1 })).rejects.toThrow('heartbeatMs');
    const tls = { clientCertPair: { crt: Buffer.from('no'), key: Buffer.from('no') } };
    await expect(gateway({ temporal: { ...temporal, tls } })).rejects.toMatchObject({ code: 'invalid_argument' });
    await expect(worker({}, { idleMs: -1 })).rejects.toThrow('idleMs');
    await expect(gateway({ temporal: { address: 'me:hunter2@host' } })).rejects.toThrow(
      /^(?!.*hunter2).*host and a port/,
    );
  });
});

describe('two schedulers on one schema', () => {
  const refusal = (message) => ({ code: 'wrong_state', message: expect.stringMatching(message) });
  const appOn = (store) => ({ store, app: createApp({ store, model: toolCallingModel() }) });

  it('refuses a replica or another task queue beside a worker, whose turn goes on undisturbed', async () => {
    const { worker, openStore, errors } = temporalCluster();
    const { opened, open } = gate();
    const first = await worker({ model: toolCallingModel(opened) });
    const { completed } = await (await first.host.session({ sessionId: 'a' })).submit('hello');
    const replica = appOn(openStore());

    await expect(startReplica(replica)).rejects.toMatchObject(refusal(/run by Temporal workers.*pid \d+.*by replicas/));
    await expect(
      worker({ model: toolCallingModel() }, { temporal: { ...temporal, taskQueue: 'other' } }),
    ).rejects.toMatchObject(refusal(/also be run by Temporal workers on the task queue "other"/));

    open();
    expect([(await completed).response, errors]).toEqual(['Echo: hello', []]);

    await first.close();
    await using host = await startReplica(replica);
    expect((await (await host.session({ sessionId: 'a' })).send('again')).response).toBe('Echo: again');
  });

  it('refuses a worker beside an idle replica, until the lease of that has run out', async () => {
    const { worker, openStore, sql } = temporalCluster();
    await using _replica = await startReplica(appOn(openStore({ leaseMs: 600_000 })));

    await expect(worker({ model: toolCallingModel() })).rejects.toMatchObject(refusal(/run by replicas.*600 s/));

    await sql(`UPDATE SCHEMA.leases SET duration = '0' WHERE duration = '600 s'`);
    await expect(worker({ model: toolCallingModel() })).resolves.toHaveProperty('host');
  });
});
