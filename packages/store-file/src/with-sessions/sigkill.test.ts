import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FOLD_VERSION, restoreSession } from '@holdfast/interface/log';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { NodeSessionStore } from '../index.js';

const AGENT = fileURLToPath(new URL('agent.fixture.mjs', import.meta.url));

async function newFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'holdfast-sigkill-'));
  await writeFile(join(folder, 'effects.txt'), '');
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

function runAgent(folder, turns, fatalMoment = 0) {
  return new Promise((resolve) => {
    execFile(process.execPath, [AGENT, folder, JSON.stringify(turns), String(fatalMoment)], (error, stdout, stderr) => {
      const facts = stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      resolve({ signal: error?.signal, stderr, facts });
    });
  });
}

async function readEntries(store, sessionId) {
  const entries = [];
  for await (const commit of store.readCommits(sessionId)) entries.push(...commit.entries);
  return entries;
}

/** Kills the agent at each of these moments in turn, lets it finish, and checks guarantees 1 to 4. */
async function survive(turns, fatalMoments) {
  const folder = await newFolder();
  const store = new NodeSessionStore(join(folder, 'store'));
  const lives = [];

  for (const fatalMoment of [...fatalMoments, 0]) {
    const life = await runAgent(folder, turns, fatalMoment);
    expect(life.stderr).toBe('');
    lives.push(life);

    const accepted = life.facts.flatMap((fact) => fact.accepted ?? []);
    const stored = (await readEntries(store, 'main')).map((entry) => entry.turnId);
    expect(stored, 'what was acknowledged is stored').toEqual(expect.arrayContaining(accepted));
  }

  const facts = lives.flatMap((life) => life.facts);
  const entries = await readEntries(store, 'main');
  const effects = (await readFile(join(folder, 'effects.txt'), 'utf8')).split('\n').filter(Boolean);
  const distinct = (items) => new Set(items.map((item) => JSON.stringify(item))).size;

  const ends = entries.filter((entry) => entry.type === 'turn_end');
  expect(
    ends.map((entry) => entry.turnId),
    'one outcome a turn',
  ).toEqual(Object.keys(turns));
  expect(distinct(facts.filter((fact) => fact.ended)), 'the same outcome in every life').toBe(ends.length);
  expect(distinct(effects), 'no second run').toBe(effects.length);

  const asks = facts.filter((fact) => fact.asked);
  const approved = entries
    .filter((entry) => entry.resolution?.answer === 'allow')
    .map((entry) => `pay ${entry.callId}`);
  expect(distinct(asks), 'one prompt a call').toBe(distinct(asks.map((fact) => fact.asked)));
  expect(approved).toEqual(expect.arrayContaining(effects.filter((effect) => effect.startsWith('pay'))));
  expect(facts.at(-1).rejections, 'invalid requests').toBe(0);

  return { store, effects, ends, kills: lives.filter((life) => life.signal === 'SIGKILL').length };
}

it('keeps guarantees 1 to 4 through real SIGKILLs', { timeout: 240_000 }, async () => {
  const turn = fc.array(fc.constantFrom('look', 'pay'), { minLength: 1, maxLength: 3 }).map((names) => names.join(' '));
  const fatalMoments = fc.array(fc.integer({ min: 1, max: 16 }), { minLength: 2, maxLength: 3 });
  let kills = 0;

  await fc.assert(
    fc.asyncProperty(fc.record({ one: turn, two: turn }), fatalMoments, async (turns, moments) => {
      kills += (await survive({ ...turns, three: 'pay' }, moments)).kills;
    }),
    { seed: 9, numRuns: 8, endOnFailure: true },
  );

  expect(kills).toBeGreaterThanOrEqual(16);
});

it('lets an extension wait for a child session through a SIGKILL after any commit', { timeout: 240_000 }, async () => {
  const turns = { one: 'delegate' };
  const { moments } = (await runAgent(await newFolder(), turns)).facts.at(-1);
  const responses = new Set();

  for (let fatalMoment = 4; fatalMoment < moments - 2; fatalMoment += 2) {
    const { store, effects, ends, kills } = await survive(turns, [fatalMoment]);
    const { sessions } = await store.list({ parentSessionId: 'main' });
    const childTurns = (await readEntries(store, sessions[0].sessionId)).filter((entry) => entry.type === 'turn_end');

    expect([kills, sessions.length, childTurns.length]).toEqual([1, 1, 1]);
    expect(effects.length).toBeLessThanOrEqual(1);
    expect(ends[0].outcome.response).toMatch(/^look done$|outcome is unknown/);
    responses.add(ends[0].outcome.response);
  }

  expect(responses).toContain('look done');
});

it('restores from the snapshot on disk the state that the whole log folds to', async () => {
  const turns = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`turn${index}`, 'look pay']));
  const { store } = await survive(turns, [30]);

  const { record } = await store.load('main');
  const whole = await restoreSession(store, { header: record.header, commits: store.readCommits('main') });

  expect(record.snapshot.foldVersion).toBe(FOLD_VERSION);
  expect((await restoreSession(store, record)).state).toEqual(whole.state);
});
