import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { describe, expect, it } from 'vitest';
import { DEMO, jsonLines, scratch } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';

const line = (id, method, params) => `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const CREATE = line(1, 'createSession', { options: { sessionId: 'a' } });

describe('holdfast rpc', () => {
  it('answers every line, even a broken one, and ends with its input', async () => {
    const { start, read } = scratch();
    const { child, until, done } = start(['rpc', ...DEMO, '--allow', 'write']);

    child.stdin.write(CREATE);
    await until('createdAt');
    child.stdin.end(`{broken\n${line(2, 'send', { sessionId: 'a', args: { input: 'write note.txt Hi' } })}`);

    const { code, stdout, stderr } = await done;
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(jsonLines(stdout)).toMatchObject([
      { id: 1 },
      { error: { code: -32700 } },
      { id: 2, result: { stopReason: 'completed' } },
    ]);
    expect(read('note.txt')).toBe('Hi\n');
  });

  it('stops a background process when its input ends, so that it is not found lost', async () => {
    const { start, stateOf } = scratch();
    const { child, until, done } = start(['rpc', ...DEMO]);
    const args = { task: { kind: 'process', command: 'sleep 600' } };

    child.stdin.write(CREATE);
    await until('createdAt');
    child.stdin.end(line(2, 'session/startBackgroundTask', { sessionId: 'a', args }));

    expect(jsonLines((await done).stdout)[1]).toMatchObject({ result: { result: { status: 'running' } } });
    expect((await stateOf('a')).ledger.tasks).toMatchObject([{ status: 'cancelled' }]);
  });

  it('adds a model that /model names to that session and its forks, and to no other', async () => {
    const { flags } = await serve([]);
    const { child } = scratch().start(['rpc', ...flags]);
    const answers = [];
    createInterface(child.stdout).on('line', (text) => answers.push(JSON.parse(text)));

    async function call(method, params) {
      const id = answers.length;
      child.stdin.write(line(id, method, params));
      while (answers.length === id) await once(child.stdout, 'data');
      return answers[id].result;
    }
    const run = (sessionId, text) => call('session/executeCommand', { sessionId, args: { line: text } });
    const modelsOf = async (sessionId) => (await run(sessionId, '/model')).result.text.split('\n').slice(2);

    await call('createSession', { options: { sessionId: 'a' } });
    await run('a', '/model openai-compatible/other');
    await call('createSession', { options: { sessionId: 'b' } });
    const fork = await call('session/fork', { sessionId: 'a', args: {} });

    expect(await modelsOf('b')).toEqual(['* openai-compatible/local']);
    expect(await modelsOf(fork.result.sessionId)).toEqual(['  openai-compatible/local', '* openai-compatible/other']);
  });

  it('keeps an open approval when SIGTERM comes with its input still open', async () => {
    const { start, stateOf } = scratch();
    const { child, until, done } = start(['rpc', ...DEMO]);

    child.stdin.write(CREATE);
    await until('createdAt');
    child.stdin.write(line(2, 'watch', { sessionId: 'a', watchId: 'w', mode: 'drive' }));
    await until('"ready"');
    child.stdin.write(line(3, 'send', { sessionId: 'a', args: { input: 'run true' } }));
    await until('permission_request');
    child.stdin.write(line(4, 'listSessions', { status: 'waiting' }) + line(5, 'listSessions', { status: 'idle' }));
    await Promise.all([until('"id":4'), until('"id":5')]);
    child.kill('SIGTERM');

    const { code, stdout } = await done;
    const listed = (wanted) => jsonLines(stdout).find(({ id }) => id === wanted).result.sessions;
    expect([code, listed(4), listed(5)]).toMatchObject([0, [{ sessionId: 'a', status: 'waiting' }], []]);
    expect((await stateOf('a')).ledger.prompts).toHaveLength(1);
  });
});
