import { describe, expect, it } from 'vitest';
import { DEMO, jsonLines, scratch } from '../cli.fixture.js';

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
