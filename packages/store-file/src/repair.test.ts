import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { fold, getWake, initialState, makeCommit, restoreSession, stampEntries } from '@holdfast/interface/log';
import { expect, it } from 'vitest';
import {
  collect,
  commitAt,
  commitsUpTo,
  contentsOf,
  editLines,
  headerOf,
  lineOf,
  open,
  replaceIn,
  seed,
  temporaryStore,
} from './store.fixture.js';

/** The log as words: the number of each note, and "gap". */
async function storyOf(store) {
  const entries = (await collect(store.readCommits('a'))).flatMap((commit) => commit.entries);
  return entries.map((entry) => entry.message?.replace('note ', '') ?? entry.type).join(' ');
}

const garble = (line) => line.replace('"data"', '"date"');

function withDeepField(line) {
  const json = JSON.stringify(JSON.parse(line).data).replace(
    '{',
    `{"more":${'['.repeat(50_000)}${']'.repeat(50_000)},`,
  );
  return `{"sum":"${crc32(json).toString(16).padStart(8, '0')}","data":${json}}`;
}

const forged = JSON.parse(lineOf(commitAt(2, {}, 'note forged')));

it.each([
  ['a changed byte', (lines) => lines.with(2, garble(lines[2])), 3, '1 gap 3 4'],
  ['a damaged last line', (lines) => lines.with(4, garble(lines[4])), 5, '1 2 3 gap'],
  ['two damaged places', (lines) => lines.with(1, '\0\0').with(3, '{'), 2, 'gap 2 gap 4'],
  ['a deleted line', (lines) => lines.toSpliced(2, 1), 3, '1 gap 3 4'],
  ['a duplicated line', (lines) => lines.toSpliced(2, 0, lines[2]), 4, '1 2 3 4'],
  ['swapped lines', (lines) => lines.with(2, lines[3]).with(3, lines[2]), 3, '1 2 3 4'],
  ['a lost newline', (lines) => lines.toSpliced(2, 2, lines[2] + lines[3]), 3, '1 2 3 4'],
  ['an overwritten newline', (lines) => lines.toSpliced(0, 2, `${lines[0]}x${lines[1]}`), 1, '1 2 3 4'],
  [
    'half a line joined to the next',
    (lines) => lines.toSpliced(2, 2, lines[2].slice(0, 50) + lines[3]),
    3,
    '1 gap 3 4',
  ],
  ['a blank line', (lines) => lines.toSpliced(2, 0, ''), 3, '1 2 3 4'],
  ['a BOM and CRLF', (lines) => [`\uFEFF${lines[0]}`, ...lines.slice(1).map((line) => `${line}\r`)], 1, '1 2 3 4'],
  ['a damaged header', (lines) => lines.with(0, garble(lines[0])), 1, '1 2 3 4'],
  ['a deleted header', (lines) => lines.slice(1), 1, '1 2 3 4'],
  ["another session's id", (lines) => lines.with(0, lineOf(headerOf('b'))), 1, '1 2 3 4'],
  ['an entry that makes no sense', (lines) => lines.with(2, lineOf(commitAt(2, { entries: [7] }))), 3, '1 gap 3 4'],
  ['a deep commit', (lines) => lines.with(2, withDeepField(lines[2])).with(4, garble(lines[4])), 3, '1 gap 3 gap'],
  ['a line inside a damaged one', (lines) => lines.with(2, garble(lineOf({ input: forged }))), 3, '1 gap 3 4'],
])('reports and repairs %s', async (_name, damage, line, story) => {
  const { store, log } = temporaryStore();
  await seed(store, commitsUpTo(4));
  editLines(log, damage);
  const damaged = readFileSync(log);

  const { problems } = await store.verify('a');
  expect(problems[0]).toMatchObject({ part: 'log', location: `${log} line ${line}` });

  const report = await store.repair('a');
  expect(report.problems).toEqual(problems);
  expect(readFileSync(report.keptAt)).toEqual(damaged);

  expect((await store.verify('a')).problems).toEqual([]);
  expect(await storyOf(store)).toBe(story);
  expect((await open(store)).record.header).toEqual(headerOf());
  expect((await store.findCommit('a', 'key-4')) !== undefined).toBe(story.endsWith('4'));
});

it('loses at most one commit to any one changed byte', async () => {
  const { store, log } = temporaryStore();
  await seed(store, commitsUpTo(3));
  const whole = readFileSync(log);

  for (let at = whole.indexOf('\n'); at < whole.length; at += whole[at + 1] === 0x0a ? 1 : 11) {
    writeFileSync(log, Buffer.from(whole).fill(whole[at] === 0x0a ? '?' : '\n', at, at + 1));
    await store.repair('a');

    expect(['1 2 3', 'gap 2 3', '1 gap 3', '1 2 gap']).toContain(await storyOf(store));
  }
});

it('gives a session whose header is lost to the app, and says so', async () => {
  const { store, log, file } = temporaryStore();
  await seed(store, commitsUpTo(2));
  replaceIn(log, '"owner":"owner"', '"owner":"other"');
  rmSync(file('index'), { recursive: true });

  expect(await store.repair('a')).toMatchObject({ isHeaderLost: true, commits: 2 });
  expect((await open(store)).record.header).toMatchObject({ sessionId: 'a', owner: '@app' });
  expect(await storyOf(store)).toBe('gap 1 2');
});

it('leaves a sound log alone', async () => {
  const { store, root } = temporaryStore();
  await seed(store, commitsUpTo(3));
  const before = contentsOf(root);

  expect(await store.repair('a')).toEqual({ commits: 3, problems: [] });
  expect(contentsOf(root)).toEqual(before);
});

it('leaves a log with entries from a newer version alone', async () => {
  const { store, root, log } = temporaryStore();
  await seed(store, [commitAt(1), commitAt(2, { entries: [{ type: 'from_the_future', seq: 2, at: 2 }] })]);
  replaceIn(log, 'note 1', 'note I');
  const before = contentsOf(root);

  await expect(store.repair('a')).rejects.toMatchObject({ code: 'session_unsupported' });
  expect(contentsOf(root)).toEqual(before);
});

function commitsOf(steps) {
  let state = initialState(headerOf());

  return steps.map((drafts, index) => {
    const before = state;
    const entries = stampEntries(drafts, state.seq, index);
    state = fold(before, entries);
    return makeCommit({ id: `commit-${index}`, at: index, before, after: state, entries });
  });
}

it('leaves every known turn with one outcome and nothing to run, whichever commit is lost', async () => {
  const who = { source: 'user', driverId: 'owner' };
  const queued = (turnId) => [{ type: 'turn_queued', turnId, input: turnId, ...who }];
  const start = (turnId) => [{ type: 'turn_start', turnId, ...who }];
  const outcome = { status: 'finished', stopReason: 'completed', response: '', usage: {} };
  const steps = [
    queued('t1'),
    start('t1'),
    queued('t2'),
    [{ type: 'turn_end', turnId: 't1', outcome }],
    start('t2'),
    queued('t3'),
  ];

  for (const lost of steps.keys()) {
    const { store, log } = temporaryStore();
    await seed(store, commitsOf(steps));
    editLines(log, (lines) => lines.with(lost + 1, 'lost'));
    await store.repair('a');

    const { state } = await restoreSession(store, (await open(store)).record);
    expect([getWake(state), (await store.list({ wakeBy: Date.now() })).sessions]).toEqual([null, []]);

    const entries = (await collect(store.readCommits('a'))).flatMap((commit) => commit.entries);
    for (const turnId of new Set(entries.flatMap((entry) => entry.turnId ?? []))) {
      const ends = entries.filter((entry) => entry.type === 'turn_end' && entry.turnId === turnId);
      expect(ends, `the outcomes of ${turnId} without commit ${lost}`).toHaveLength(1);
      expect(await store.findCommit('a', `end:${turnId}`)).toBeDefined();
    }
  }
});

it('keeps the file of a message, when the commit that brought the file is lost', async () => {
  const { store, log } = temporaryStore();
  const bytes = Uint8Array.of(1, 2);
  const hash = createHash('sha256').update(bytes).digest('hex');
  const message = { id: 'm', role: 'user', content: [{ type: 'file', hash, mediaType: 'image/png', size: 2 }] };
  const writer = await store.create(headerOf(), [
    { commit: commitAt(1, { blobs: [hash] }), blobs: new Map([[hash, bytes]]) },
    { commit: commitAt(2, { entries: [{ type: 'user_message', seq: 2, at: 2, message }] }) },
  ]);
  await writer.close();
  editLines(log, (lines) => lines.with(1, garble(lines[1])));

  await store.repair('a');

  expect([...(await store.getBlob('a', hash))]).toEqual([1, 2]);
  expect(await store.verify('a')).toMatchObject({ blobs: 1, problems: [] });
});
