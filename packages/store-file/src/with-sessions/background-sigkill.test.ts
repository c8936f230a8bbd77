import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { NodeSessionStore } from '../index.js';

const TEAM = fileURLToPath(new URL('team.fixture.mjs', import.meta.url));

/** Lives a first life that ends in SIGKILL, and a second that finishes the work. */
async function killAndRestart(firstLife) {
  const folder = await mkdtemp(join(tmpdir(), 'holdfast-team-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const live = (life) => promisify(execFile)(process.execPath, [TEAM, folder, life]);

  const killed = await live(firstLife).catch((error) => error);
  expect(killed).toMatchObject({ signal: 'SIGKILL', stderr: '' });
  const { stdout, stderr } = await live('finish');
  expect(stderr).toBe('');

  const effects = (await readFile(join(folder, 'effects.txt'), 'utf8')).trim().split('\n');
  const store = new NodeSessionStore(join(folder, 'store'));
  return { before: JSON.parse(killed.stdout || '{}'), after: JSON.parse(stdout), effects, store };
}

describe('after SIGKILL', { timeout: 120_000 }, () => {
  it.each(['foreground', 'background'])('three subagents in the %s each give one result', async (place) => {
    const { before, after, effects, store } = await killAndRestart(`start-${place}`);

    expect(after.promptIds).toEqual([before.promptId]);
    expect(effects).toEqual(['look', 'pay']);
    expect(
      after.told
        .join()
        .match(/\w+ done/g)
        .sort(),
    ).toEqual(['look done', 'pay done', 'think done']);

    const { sessions } = await store.list({ parentSessionId: 'main' });
    expect(sessions).toHaveLength(3);

    for (const { sessionId } of sessions) {
      const types = [];
      for await (const { entries } of store.readCommits(sessionId)) types.push(...entries.map(({ type }) => type));
      expect(types.filter((type) => /^turn_(queued|start|end)$/.test(type))).toEqual([
        'turn_queued',
        'turn_start',
        'turn_end',
      ]);
    }
  });

  it('a process is reported as lost, once, and is not started again', async () => {
    const { after, effects } = await killAndRestart('start-process');

    expect(effects).toEqual(['launch']);
    expect(after.tasks).toMatchObject([{ status: 'lost' }]);
    expect(after.told).toEqual([expect.stringContaining('It was not started again')]);
  });
});
