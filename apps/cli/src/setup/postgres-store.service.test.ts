import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectHttp } from '@holdfast/transport-http/client';
import { describe, expect, it, onTestFinished } from 'vitest';
import { DEMO, expectRefusal, jsonLines } from '../cli.fixture.js';
import { password, scratchWithDatabase, until } from '../database.fixture.js';

const RUN = ['run', ...DEMO, '--session', 'a'];
const line = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;

async function expectNothingHeld({ sql, home }) {
  expect(await sql('SELECT FROM SCHEMA.leases')).toEqual([]);
  // A chat notes only which session it was left in, and compiled code then joins that.
  const names = existsSync(home) ? readdirSync(home) : [];
  expect(names.filter((name) => name !== 'last-chats' && name !== 'compile-cache')).toEqual([]);
}

describe('on PostgreSQL', { timeout: 180_000 }, () => {
  it('run and the chat share a session, by either scheme', async () => {
    const place = scratchWithDatabase();
    const named = ['--store', place.url.replace('postgres:', 'postgresql:')];

    await place.output([...RUN, ...named, '--allow', 'write', 'write a.txt kept'], {
      env: { HOLDFAST_STORE: 'other' },
    });
    expect(await place.output(['--continue'], { input: 'read a.txt\n' })).toContain('kept');

    expect((await place.stateOf('a')).branch.messages).toHaveLength(8);
    await expectNothingHeld(place);
  });

  it('the sessions commands list, show, fork, count, export, import and delete', async () => {
    const place = scratchWithDatabase();
    const sessions = (...args) => place.output(['sessions', ...args]);

    const empty = await place.holdfast(['sessions', 'list']);
    expect(empty.stderr).toContain(`in postgres://${new URL(place.url).host}/postgres?schema=${place.schema}.`);
    expect((await place.holdfast(['sessions', 'usage'])).stderr).toContain('No usage was found in postgres://127');

    await place.output([...RUN, 'help me']);
    expect(await sessions('show', 'a')).toContain('help me');
    expect(await sessions('usage', '--by', 'model')).toContain('demo');

    const copy = (await sessions('fork', 'a')).trim();
    await sessions('export', 'a', '--file', 'a.bundle');
    await sessions('import', 'a.bundle', '--session', 'b');
    await sessions('delete', 'a');

    expect(jsonLines(await sessions('list', '--output', 'jsonl'))).toMatchObject([
      { sessionId: 'b', preview: 'help me' },
      { sessionId: copy, preview: 'help me' },
    ]);
    await expectNothingHeld(place);
  });

  it('verify finds a lost commit, and repair mends the log', async () => {
    const place = scratchWithDatabase();
    await place.output([...RUN, 'help']);
    const second = 'SELECT seq FROM SCHEMA.commits ORDER BY seq OFFSET 1 LIMIT 1';
    expect(await place.sql(`DELETE FROM SCHEMA.commits WHERE seq = (${second}) RETURNING seq`)).toHaveLength(1);

    const damaged = await place.holdfast(['sessions', 'verify', 'a']);
    expect(damaged).toMatchObject({ code: 1, stdout: expect.stringContaining('is damaged') });
    expect(await place.output(['sessions', 'repair', 'a'])).toContain('Repaired session "a"');
    expect(await place.output(['sessions', 'verify', 'a'])).toContain('is sound');
  });

  it('move takes a session there from files, and on to encrypted files', async () => {
    const { output, holdfast, url, home, root, store, database, stateOf } = scratchWithDatabase();
    const key = randomBytes(32).toString('hex');
    await output([...RUN, '--store', home, 'help me']);

    expect(await output(['sessions', 'move', 'a', '--store', home, '--to', url])).toContain('to postgres://127');
    expect(await store.load('a')).toEqual({ status: 'missing' });
    expect((await stateOf('a')).branch.messages).toHaveLength(2);
    expectRefusal(await holdfast(['sessions', 'move', 'a', '--to', url]), 2, /names the store that the session is in/);

    const safe = join(root, 'safe');
    await output(['sessions', 'move', 'a', '--to', safe], { env: { HOLDFAST_DESTINATION_KEY: key } });
    expect(await database.load('a')).toEqual({ status: 'missing' });

    const env = { HOLDFAST_STORE_KEY: key };
    expect(await output(['sessions', 'show', 'a', '--store', safe], { env })).toContain('help me');
  });

  it.each([
    ['rpc', [], ['createSession', { options: { sessionId: 'a' } }]],
    ['acp', [['initialize', { protocolVersion: 1 }]], ['session/new', { mcpServers: [] }]],
    [
      'mcp',
      [['initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '1' } }]],
      ['tools/call', { name: 'start_session', arguments: { prompt: 'help' } }],
    ],
  ])('%s makes a session, and lets go of it when its input ends', async (command, greeting, [method, params]) => {
    const place = scratchWithDatabase();
    const { child, done, until: hears } = place.start([command, ...DEMO]);
    const requests = [...greeting, [method, command === 'acp' ? { ...params, cwd: place.project } : params]];

    for (const [index, request] of requests.entries()) {
      child.stdin.write(line(index + 1, ...request));
      await hears(`"id":${index + 1}`);
    }
    child.stdin.end();

    expect(await done).toMatchObject({ code: 0, stderr: '' });
    expect((await place.database.list()).sessions).toMatchObject([{ cwd: place.project }]);
    await expectNothingHeld(place);
  });

  it('a second writer is locked out until the first has left', async () => {
    const place = scratchWithDatabase();
    const chat = place.start([...DEMO, '--session', 'a']);
    chat.child.stdin.write('help\n');
    await chat.until('know only these');

    expectRefusal(await place.holdfast([...RUN, 'help']), 1, new RegExp(`pid ${chat.child.pid}`));
    chat.child.kill('SIGTERM');
    expect((await chat.done).code).toBe(143);

    await expectNothingHeld(place);
    await place.output([...RUN, 'help']);
  });

  it('serve takes up the turn of a killed server, even while its lease lasts', async () => {
    const place = scratchWithDatabase();
    const args = [...DEMO, '--allow', 'bash'];
    const first = await place.startServer([...DEMO, '--mode', 'bypassPermissions']);
    const client = await connectHttp(first.url, { token: 'sesame' });
    onTestFinished(() => client.close());

    await (await client.session({ sessionId: 'a' })).submit('run touch begun; until [ -e go ]; do sleep 0.02; done');
    await until(() => existsSync(join(place.project, 'begun')));
    first.child.kill('SIGKILL');
    await first.done;
    writeFileSync(join(place.project, 'go'), '');

    // However slowly the next server starts, it finds the session locked.
    await place.sql(`UPDATE SCHEMA.leases SET renewed_at = now() + interval '1 hour'`);
    const second = await place.startServer(args);
    await place.sql(`UPDATE SCHEMA.leases SET renewed_at = now() - interval '3 seconds' WHERE renewed_at > now()`);

    await until(async () => !(await place.stateOf('a')).ledger.turn);
    second.child.kill('SIGTERM');
    expect((await second.done).code).toBe(0);
  });

  it("takes PGPASSWORD, and keeps every secret from the agent's commands", async () => {
    const { output, url } = scratchWithDatabase();
    const env = { HOLDFAST_STORE: url.replace(`:${password}`, ''), PGPASSWORD: password, TEMPORAL_API_KEY: 'key' };
    const input = 'run echo "[$HOLDFAST_STORE$PGPASSWORD$TEMPORAL_API_KEY]"';

    expect(await output([...RUN, '--mode', 'bypassPermissions', input], { env })).toContain('[]');
  });

  it('a wrong password and a newer schema get one line', async () => {
    const { holdfast, sql, url } = scratchWithDatabase();
    const wrong = url.replace(password, `${password}x`);
    expectRefusal(await holdfast(['sessions', 'list', '--store', wrong]), 1, /Check the user and the password/);

    await sql('UPDATE SCHEMA.migrations SET version = 999');
    for (const args of [['sessions', 'list'], [...RUN, 'help'], ['serve', ...DEMO, '--port', '0'], ['acp']]) {
      expectRefusal(await holdfast(args), 1, /version 999.*Upgrade Holdfast/);
    }
  });
});
