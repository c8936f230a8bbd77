import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '@holdfast/framework';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { connectHttp } from '@holdfast/transport-http/client';
import { connectWebSocket } from '@holdfast/transport-ws';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';
import { serve as serveModel } from '../server.fixture.js';

const until = (check) => vi.waitUntil(check, { timeout: 50_000, interval: 5 });

async function startServer({ start }, args, options) {
  const server = start(['serve', ...DEMO, ...args], options);
  let printed = '';
  server.child.stdout.on('data', (text) => {
    printed += text;
  });

  await server.until('Ctrl-C stops');
  await until(() => printed.includes('\n'));
  const [url] = printed.split('\n');
  return { ...server, url, port: new URL(url).port, printed: () => printed };
}

function post(url, path, body, token = 'sesame') {
  const headers = { authorization: `Bearer ${token}` };
  return fetch(`${url}/v1/${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
}

/** Stores an unfinished turn in the project's folder, as a program that has ended would. */
async function leaveTurn({ store, project }, sessionId) {
  const model = createScriptedModel([{ text: 'Never', until: new Promise(() => undefined) }]);
  await using app = createApp({ store, model, cwd: project });
  await (await app.session({ sessionId })).submit('help');
}

describe('holdfast serve', () => {
  it('prints its URL and a new token, serves both front ends, and logs no token', async () => {
    const place = scratch();
    const { url, child, done, printed } = await startServer(place, ['--port', '0']);
    const [, token] = await until(() => /Token: (\w+)\n/.exec(printed()));
    const chat = { id: 'a', messages: [{ id: 'm', role: 'user', parts: [{ type: 'text', text: 'help' }] }] };
    const thread = { threadId: 'b', runId: 'r', messages: [{ id: 'm', role: 'user', content: 'help' }] };

    expect((await post(url, `${token}?token=${token}`, {}, 'wrong')).status).toBe(401);
    expect(await (await post(url, 'ai-sdk', chat, token)).text()).toContain('"text-delta"');
    expect(await (await post(url, 'ag-ui', thread, token)).text()).toContain('RUN_FINISHED');
    await expect(connectWebSocket(url, { token: 'wrong' })).rejects.toThrow('credentials');
    child.kill('SIGTERM');

    const { code, stderr } = await done;
    expect(code).toBe(0);
    expect(stderr).toContain('POST /v1/ai-sdk 200');
    expect(stderr).toContain('Refused a WebSocket with 401');
    expect(stderr).not.toContain(token);
    expect((await place.stateOf('a')).info.cwd).toBe(place.project);
  });

  it('says in one line that its port is in use, or that a flag is wrong', async () => {
    const place = scratch();
    const { port } = await startServer(place, ['--port', '0']);
    const serve = (...args) => place.holdfast(['serve', ...DEMO, ...args]);

    expectRefusal(await serve('--port', port), 2, /^Port \d+ on 127.0.0.1 is in use/);
    expectRefusal(await serve('--port', '70000'), 2, /0 to 65535/);
    expectRefusal(await serve('--host', ''), 2, /an address/);
    expectRefusal(await serve('--port', '0', '--token', ''), 2, /token/);
  });

  it("keeps HOLDFAST_TOKEN from the agent's commands", async () => {
    const args = ['--port', '0', '--allow', 'bash'];
    const { url } = await startServer(scratch(), args, { env: { HOLDFAST_TOKEN: 'sesame' } });
    await post(url, 'sessions', { sessionId: 'a' });

    const { response } = await (await post(url, 'sessions/a/send', { input: 'run echo "[$HOLDFAST_TOKEN]"' })).json();
    expect(response).toContain('[]');
  });

  it('lets a running command finish on SIGTERM, and takes the turn up unasked at the next start', async () => {
    const place = scratch();
    const args = ['--port', '0', '--token', 'sesame', '--mode', 'bypassPermissions'];
    const first = await startServer(place, args);
    const input = `run echo once >> log; kill -TERM ${first.child.pid}; until [ -e go ]; do sleep 0.02; done`;
    await post(first.url, 'sessions', { sessionId: 'a' });
    expect((await fetch(`${first.url}/readyz`)).status).toBe(200);
    await post(first.url, 'sessions/a/submit', { input, turnId: 'turn' });

    await first.until('Stopping on SIGTERM');
    await until(async () => (await fetch(`${first.url}/readyz`)).status === 503);
    writeFileSync(join(place.project, 'go'), '');
    expect((await first.done).code).toBe(0);

    const second = await startServer(place, args);
    await second.until('Took up 1 unfinished session');
    await until(async () => !(await place.stateOf('a')).ledger.turn);
    expect((await place.stateOf('a')).branch.messages[2]).toMatchObject({ role: 'tool', status: 'ok' });
    expect(place.read('log')).toBe('once\n');
  });

  it('stores the full path of the folder that a client names, and refuses one that is not there', async () => {
    const place = scratch();
    const { url } = await startServer(place, ['--port', '0', '--token', 'sesame', '--cwd', place.root]);

    await post(url, 'sessions', { sessionId: 'a', cwd: 'tmp' });
    expect((await place.stateOf('a')).info.cwd).toBe(place.temporary);

    expect((await post(url, 'sessions', { sessionId: 'b', cwd: 'missing' })).status).toBe(400);
    expect(await place.store.load('b')).toEqual({ status: 'missing' });
  });

  it("leaves another folder's unfinished turn alone, unless told to recover all", async () => {
    const place = scratch();
    const other = join(place.root, 'other');
    mkdirSync(other);

    const model = await serveModel([{ isSilent: true }]);
    const run = place.start(['run', ...model.flags, '--session', 'a', 'run touch made'], { cwd: other });
    run.child.stdin.end();
    await model.nextRequest();
    run.child.kill('SIGTERM');
    await run.done;

    const args = ['--port', '0', '--allow', 'bash'];
    const first = await startServer(place, args);
    await first.until('Left 1 unfinished session of other folders');
    first.child.kill('SIGTERM');
    await first.done;
    expect((await place.stateOf('a')).ledger.turn).toMatchObject({ isSuspended: true });
    expect(existsSync(join(other, 'made'))).toBe(false);

    await (await startServer(place, [...args, '--recover-all'])).until('Took up 1 unfinished session');
    await until(() => existsSync(join(other, 'made')));
  });

  it('takes up what a server leaves that dies later, and passes over the turns that people have left', async () => {
    const place = scratch();
    const args = ['--port', '0', '--token', 'sesame'];
    await startServer(place, args);

    const model = await serveModel(Array(4).fill({ isSilent: true }));
    const asked = (count) => until(() => model.requests.length === count);
    const closed = place.start([...model.flags, '--session', 'closed']);
    const killed = place.start([...model.flags, '--session', 'killed']);
    const run = place.start(['run', ...model.flags, '--session', 'run']);
    for (const { child } of [closed, killed, run]) child.stdin.end('help\n');
    await asked(3);

    const other = await startServer(place, [...args, ...model.flags]);
    await post(other.url, 'sessions', { sessionId: 'served' });
    await post(other.url, 'sessions/served/submit', { input: 'help' });
    await asked(4);

    other.child.kill('SIGSTOP');
    closed.child.kill('SIGTERM');
    for (const { child } of [killed, run]) child.kill('SIGKILL');
    await Promise.all([closed.done, killed.done, run.done]);
    const seqsOf = () => Promise.all(['closed', 'killed', 'run'].map(async (id) => (await place.stateOf(id)).seq));
    const before = await seqsOf();

    other.child.kill('SIGKILL');
    await until(async () => !(await place.stateOf('served')).ledger.turn);

    // By the look that finds this one, the server has seen the others unlocked.
    await leaveTurn(place, 'later');
    await until(async () => !(await place.stateOf('later')).ledger.turn);

    expect(await seqsOf()).toEqual(before);
  }, 120_000);

  it("fires its folder's schedule that was not yet due when it started", async () => {
    const place = scratch();
    const args = ['--port', '0', '--token', 'sesame'];
    const first = await startServer(place, args);
    const task = { kind: 'scheduled', input: 'help', schedule: { type: 'interval', everyMs: 4000 } };
    await post(first.url, 'sessions', { sessionId: 'a' });
    expect((await post(first.url, 'sessions/a/startBackgroundTask', { task })).status).toBe(200);
    first.child.kill('SIGTERM');
    await first.done;

    const messageCount = async () => (await place.stateOf('a')).branch.messages.length;
    const before = await messageCount();
    await startServer(place, args);
    await expect.poll(messageCount, { timeout: 50_000 }).toBeGreaterThan(before + 1);
  });

  it.each(['SIGKILL', 'SIGTERM'])('carries two clients, an open approval and a queued turn over %s', async (signal) => {
    const place = scratch();
    const { url, port, child, done } = await startServer(place, ['--port', '0', '--token', 'sesame']);
    const hosts = await Promise.all(
      [connectHttp, connectWebSocket].map((connect) => connect(url, { token: 'sesame' })),
    );
    onTestFinished(() => Promise.all(hosts.map((host) => host.close())));

    const sessions = [await hosts[0].session({ sessionId: 'a' }), await hosts[1].session({ sessionId: 'a' })];
    const turns = [await sessions[0].submit('run echo once >> log'), await sessions[1].submit('read log')];
    await until(() => sessions.every((session) => session.getOpenPrompts().length === 1));
    const [{ promptId }] = sessions[0].getOpenPrompts();

    child.kill(signal);
    await done;
    const answers = Promise.allSettled(sessions.map((session) => session.resolvePermission(promptId, 'allow')));
    await startServer(place, ['--port', port, '--token', 'sesame']);

    expect((await answers).map(({ reason }) => reason?.code ?? 'won').sort()).toEqual(['prompt_settled', 'won']);
    const [ran, read] = await Promise.all(turns.map(({ completed }) => completed));
    expect([ran.stopReason, read.response]).toEqual(['completed', expect.stringContaining('once')]);
    expect(place.read('log')).toBe('once\n');

    await vi.waitFor(
      async () => {
        const response = await fetch(`${url}/v1/sessions/a`, { headers: { authorization: 'Bearer sesame' } });
        const state = await response.json();
        for (const session of sessions) expect(session.getState()).toEqual(state);
      },
      { timeout: 30_000 },
    );
  });
});
