import { randomUUID } from 'node:crypto';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { expect, onTestFinished, vi } from 'vitest';
import { scratch } from './cli.fixture.js';
import { readState } from './setup/stored-state.js';

const server = process.env.HOLDFAST_TEST_POSTGRES;
if (!server) throw new Error('These tests need services. Run "npm run test:services".');

export const { password } = new URL(server);

export const until = (check) => vi.waitUntil(check, { timeout: 50_000, interval: 25 });

/** Like `scratch`, with a new schema in `HOLDFAST_STORE`. A process that shows the password fails the test. */
export function scratchWithDatabase() {
  const place = scratch();
  const schema = `cli_${randomUUID().replaceAll('-', '')}`;
  const url = `${server}?schema=${schema}`;
  const database = new PostgresSessionStore(server, { schema });
  onTestFinished(() => database.close());

  function start(args, { env, ...options } = {}) {
    const started = place.start(args, { ...options, env: { HOLDFAST_STORE: url, ...env } });
    const done = started.done.then((result) => {
      expect(result.stdout + result.stderr).not.toContain(password);
      return result;
    });
    return { ...started, done };
  }

  function holdfast(args, { input = '', ...options } = {}) {
    const { child, done } = start(args, options);
    child.stdin.end(input);
    return done;
  }

  async function output(args, options) {
    const result = await holdfast(args, options);
    expect(result).toMatchObject({ code: 0 });
    return result.stdout;
  }

  async function startServer(args, options) {
    const started = start(['serve', '--port', '0', '--token', 'sesame', ...args], options);
    const [, address] = await Promise.all([
      started.until('Ctrl-C stops'),
      new Promise((resolve) => started.child.stdout.once('data', resolve)),
    ]);
    return { ...started, url: address.trim() };
  }

  const sql = (text) => database.database.query(text.replaceAll('SCHEMA', schema));
  const stateOf = (id) => readState(database, id);
  return { ...place, schema, url, database, start, holdfast, output, startServer, sql, stateOf };
}
