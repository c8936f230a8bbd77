import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { createApp } from '@holdfast/framework';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { Client, Connection } from '@temporalio/client';
import { expect, onTestFinished } from 'vitest';
import { createClusterHost } from './index.js';
import { startClusterWorker } from './worker/index.js';

export const postgresUrl = process.env.HOLDFAST_TEST_POSTGRES;
export const temporal = { address: process.env.HOLDFAST_TEST_TEMPORAL };
if (!postgresUrl || !temporal.address) throw new Error('These tests need services. Run "npm run test:services".');

export const newSchema = () => `test_${randomUUID().replaceAll('-', '')}`;

export const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 25 });

/** Stops or starts the throw-away PostgreSQL. */
export async function controlPostgres(verb) {
  const [program, ...rest] = JSON.parse(process.env.HOLDFAST_TEST_POSTGRES_CONTROL);
  await promisify(execFile)(program, [...rest, verb]);
}

/** An empty cluster, whose gateways and workers run in this process, each with a store of its own. */
export function temporaryCluster() {
  const schema = newSchema();
  const errors = [];
  const onError = (error) => errors.push(error);

  function openStore() {
    const store = new PostgresSessionStore(postgresUrl, { schema, onError });
    onTestFinished(() => store.close());
    return store;
  }

  const store = openStore();
  const shared = { temporal, onError, heartbeatTimeoutMs: 30_000 };

  async function gateway(options = {}) {
    const host = await createClusterHost({ ...shared, store: openStore(), ...options });
    onTestFinished(() => host.close());
    return host;
  }

  async function worker(appOptions, options = {}) {
    const own = openStore();
    const app = createApp({ store: own, onError, ...appOptions });
    const started = await startClusterWorker({ ...shared, app, store: own, idleMs: 0, ...options });

    onTestFinished(() => started.close());
    return { ...started, app, store: own };
  }

  async function workflowOf(sessionId) {
    const connection = await Connection.connect(temporal);
    onTestFinished(() => connection.close());
    return new Client({ connection }).workflow.getHandle(`${schema}/${sessionId}`);
  }

  const sql = (text, values) => store.database.query(text.replaceAll('SCHEMA', schema), values);
  return { schema, store, errors, gateway, worker, workflowOf, sql };
}
