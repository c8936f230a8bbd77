import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { collect, commitAt, eventually, seed, sql, temporarySchema, temporaryStore } from './store.fixture.js';

const CHILD = fileURLToPath(new URL('child.fixture.mjs', import.meta.url));

function startChild(options) {
  const child = spawn(process.execPath, [CHILD, JSON.stringify(options)], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  onTestFinished(() => void child.kill('SIGKILL'));

  const hear = async () => {
    const { value } = await lines.next();
    return value && JSON.parse(value);
  };
  const ask = (...command) => {
    child.stdin.write(`${JSON.stringify(command)}\n`);
    return hear();
  };
  return { child, ask, hear };
}

async function withWriterInChild(options) {
  const { store, schema } = temporaryStore();
  await seed(store, 'a');

  const writer = startChild({ schema, ...options });
  expect(await writer.ask('open')).toBe('valid');
  return { store, schema, ...writer };
}

async function takeOver(store) {
  let outcome;
  await eventually(async () => {
    outcome = await store.open('a');
    return outcome.status;
  }).toBe('valid');

  return { writer: outcome.writer, commits: await collect(outcome.record.commits) };
}

/** The last commit that the child acknowledged, and what it said after that. */
async function hearToEnd(hear, acknowledged) {
  const said = await hear();
  return typeof said === 'number' ? hearToEnd(hear, said) : { acknowledged, said };
}

it('locks out a second writer, and names the first', async () => {
  const { store, child } = await withWriterInChild({ leaseMs: 60_000 });

  const holder = expect.stringContaining(`pid ${child.pid}`);
  expect(await store.open('a')).toEqual({ status: 'locked', reason: 'writer', holder });
  await expect(store.delete('a')).rejects.toMatchObject({ code: 'session_locked' });
  await expect(store.repair('a')).rejects.toMatchObject({ code: 'session_locked' });
});

it("takes over a killed writer's session, with all that it acknowledged", async () => {
  const { store, child, ask, hear } = await withWriterInChild({ leaseMs: 500 });
  await ask('appendForEver');
  child.kill('SIGKILL');

  const { acknowledged } = await hearToEnd(hear, 1);
  const { writer, commits } = await takeOver(store);
  expect([acknowledged, acknowledged + 1]).toContain(commits.length);
  await writer.append({ commit: commitAt(commits.length + 1) });
});

it('fences a writer that was paused among its appends until its session was taken', async () => {
  const { store, child, ask, hear } = await withWriterInChild({ leaseMs: 500 });
  await ask('appendForEver');
  child.kill('SIGSTOP');

  const { writer, commits } = await takeOver(store);
  child.kill('SIGCONT');
  const { acknowledged, said } = await hearToEnd(hear, 1);
  expect(said).toBe('session_locked');
  expect(acknowledged).toBeLessThanOrEqual(commits.length);

  const next = commitAt(commits.length + 1);
  await writer.append({ commit: next });
  expect(await collect(store.readCommits('a'))).toEqual([...commits, next]);
});

it('lets a writer go on after its lease lapsed, if nobody took the session', async () => {
  const { schema, child, ask } = await withWriterInChild({ leaseMs: 500 });
  const liveLeases = () => sql(`SELECT FROM ${schema}.leases WHERE duration < '1s' AND renewed_at + duration > now()`);

  child.kill('SIGSTOP');
  await eventually(liveLeases).toHaveLength(0);
  child.kill('SIGCONT');

  expect(await ask('append', 1)).toBe('stored');
  await eventually(liveLeases).toHaveLength(1);
});

it.each([false, true])('lets a process end with a session open (pool of its own: %s)', async (usesPool) => {
  const { child, schema } = await withWriterInChild({ leaseMs: 400, usesPool });
  const [{ now }] = await sql('SELECT now()');
  await eventually(() =>
    sql(`SELECT FROM ${schema}.leases WHERE duration < '1s' AND renewed_at > $1`, [now]),
  ).toHaveLength(1);

  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it('runs each migration once when several processes start together', async () => {
  const schema = temporarySchema();
  const steps = [`CREATE TABLE ${schema}.runs (step text)`, `INSERT INTO ${schema}.runs VALUES ('it''s $$ \\ once')`];
  const children = Array.from({ length: 4 }, () => startChild({ schema }));
  await Promise.all(children.map(({ ask }) => ask('ping')));

  expect(await Promise.all(children.map(({ ask }) => ask('migrate', steps)))).toEqual(Array(4).fill('migrated'));
  expect(await sql(`SELECT step FROM ${schema}.runs`)).toEqual([{ step: "it's $$ \\ once" }]);
});
