import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CARRIERS, statusOf, until } from './carriers.fixture.js';

const SERVER = fileURLToPath(new URL('server.fixture.mjs', import.meta.url));

async function startProcess(folder, port = '0') {
  const child = spawn(process.execPath, [SERVER, folder, port], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const stop = (signal) => {
    child.kill(signal);
    return exited;
  };
  onTestFinished(() => stop('SIGKILL'));

  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  return { url: new URL(String(line).trim()), stop };
}

describe.each(CARRIERS)('two clients over %s, with an approval open and a turn queued', (_name, connect) => {
  it.each([
    ['SIGKILL', [null, 'SIGKILL']],
    ['SIGTERM', [0, null]],
  ])('go on by themselves after %s and a restart', async (signal, exit) => {
    const folder = await mkdtemp(join(tmpdir(), 'holdfast-restart-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    const { url, stop } = await startProcess(folder);

    const hosts = [await connect(url), await connect(url)];
    const sessions = await Promise.all(hosts.map((host) => host.session({ sessionId: 'ticket' })));
    const turns = [await sessions[0].submit('Refund'), await sessions[1].submit('Thanks')];
    await Promise.all(sessions.map((session) => until(session, () => session.getOpenPrompts().length === 1)));
    const [{ promptId }] = sessions[0].getOpenPrompts();

    const noticed = Promise.all(hosts.map((host) => statusOf(host, 'reconnecting')));
    expect(await stop(signal)).toEqual(exit);
    await noticed;

    const answers = Promise.allSettled(sessions.map((session) => session.resolvePermission(promptId, 'allow')));
    await startProcess(folder, url.port);

    expect((await answers).map(({ reason }) => reason?.code ?? 'won').sort()).toEqual(['prompt_settled', 'won']);
    const results = await Promise.all(turns.map(({ completed }) => completed));
    expect(results.map(({ response }) => response)).toEqual(['Refunded', 'Goodbye']);
    expect(await readFile(join(folder, 'refunds'), 'utf8')).toBe('refund\n');

    const response = await fetch(new URL('v1/sessions/ticket', url), { headers: { authorization: 'Bearer secret' } });
    const state = await response.json();
    for (const session of sessions) {
      await until(session, () => session.getState().seq === state.seq);
      expect(session.getState()).toEqual(state);
    }
    expect(hosts.map((host) => host.getConnectionState().status)).toEqual(['connected', 'connected']);
  });
});
