import { once } from 'node:events';
import { createServer } from 'node:net';
import { inspect } from 'node:util';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { PostgresSessionStore } from './index.js';

async function failureOf(attempt) {
  const error = await Promise.resolve()
    .then(attempt)
    .catch((thrown) => thrown);

  expect(inspect(error, { depth: 20, showHidden: true })).not.toContain('s3cret');
  return error;
}

it.each([
  '',
  'mysql://me:s3cret@127.0.0.1/db',
  'postgres://me:1/s3cret@127.0.0.1/db',
  'postgres://me:1?s3cret@127.0.0.1/db',
  'postgres://me:1#s3cret@127.0.0.1/db',
  'postgres://me:a@s3cret/b@127.0.0.1/db',
  'postgres://me:s3cret@127.0.0.1:port/db',
  'postgres://me:s3cret/db',
  { password: 's3cret' },
  undefined,
])('refuses the source %j without showing it', async (source) => {
  expect(await failureOf(() => new PostgresSessionStore(source))).toMatchObject({ code: 'invalid_argument' });
});

it.each([{ schema: '' }, { schema: 'a"b' }, { schema: 'a'.repeat(64) }, { leaseMs: 0 }, { retryMs: -1 }, { lease: 1 }])(
  'refuses the options %j',
  async (options) => {
    const error = await failureOf(() => new PostgresSessionStore('postgres://me:s3cret@127.0.0.1/db', options));
    expect(error).toMatchObject({ code: 'invalid_argument' });
  },
);

it('names a server that hangs up, but not its password', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address();

  const pool = new pg.Pool({ host: '127.0.0.1', port, database: 'db', user: 'me', password: 's3cret' });
  for (const source of [`postgres://me:s3cret@127.0.0.1:${port}/db`, pool]) {
    const store = new PostgresSessionStore(source, { retryMs: 3_600_000 });
    const error = await failureOf(() => store.open('a'));

    expect(error).toMatchObject({ code: 'store_failed', message: expect.stringContaining(`127.0.0.1:${port}/db`) });
    await store.close();
  }
});
