import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '@holdfast/framework';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { NodePromptHistory } from '@holdfast/store-file';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal, scratch } from '../cli.fixture.js';

const SECRET = 'hunter2"é\\key';

async function withSessions(inputs) {
  const place = scratch();
  const history = new NodePromptHistory(join(place.home, 'history.jsonl'));
  const app = createApp({ store: place.store, model: createScriptedModel(() => 'Fine.') });

  for (const [sessionId, input] of Object.entries(inputs)) {
    await (await app.session({ sessionId })).send(input);
    await history.append({ text: input, at: 1 });
  }
  await app.close();

  const filesWith = (text) =>
    readdirSync(place.root, { recursive: true, withFileTypes: true }).filter(
      (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(text),
    );
  const typed = async () => (await history.read()).map(({ text }) => text);
  return { ...place, filesWith, typed, sessions: (args, input?) => place.holdfast(['sessions', ...args], { input }) };
}

it('finds words in any order, and shows snippets that a terminal cannot obey', async () => {
  const { sessions } = await withSessions({ a: 'Refund \u001b[2J the café order', b: 'Another order' });
  const { code, stdout } = await sessions(['search', 'order', 'CAFE']);

  expect(code).toBe(0);
  expect(stdout).toMatch(/^a {2}[\d-]+\n {2}user: Refund .* the café order\n$/);
  expect(stdout).not.toContain('\u001b');
});

it('erases piped texts from the sessions and from its own files, and never prints them', async () => {
  const { sessions, home, temporary, filesWith, typed } = await withSessions({ a: `Use ${SECRET}`, b: 'Hello' });
  mkdirSync(join(home, 'memory'));
  writeFileSync(join(home, 'memory', 'key.md'), `The key is ${SECRET}.`);
  writeFileSync(join(temporary, `holdfast-output-${crypto.randomUUID()}.log`), SECRET);
  const input = `\uFEFF\r\n${SECRET} \r\n\r\n`;

  const before = filesWith('hunter2').length;
  const dry = await sessions(['redact', 'a', '--dry-run'], input);
  expect(dry).toMatchObject({ code: 0, stdout: expect.stringContaining('turn_queued') });
  expect(filesWith('hunter2')).toHaveLength(before);

  const done = await sessions(['redact', 'a', '--json'], input);
  expect(JSON.parse(done.stdout)).toMatchObject({ isComplete: true, sessions: [{ sessionId: 'a' }] });
  expect(JSON.stringify([dry, done])).not.toContain('hunter2');
  expect(filesWith('hunter2')).toEqual([]);
  expect(await typed()).toEqual(['Hello']);
  expect(readFileSync(join(home, 'memory', 'key.md'), 'utf8')).toBe('The key is [erased].');
});

it('erases a whole message, with the line that was typed for it', async () => {
  const { sessions, stateOf, filesWith } = await withSessions({ a: 'My diagnosis' });
  const [{ id }] = (await stateOf('a')).branch.messages;

  expect((await sessions(['redact', 'a', '--message', id])).code).toBe(0);
  expect(filesWith('diagnosis')).toEqual([]);
});

it('refuses a short line, and fails while an open session or an id holds the text', async () => {
  const { sessions, store } = await withSessions({ a: 'Use hunter2', b: 'Also hunter2', hunter2: 'Hello' });
  expectRefusal(await sessions(['redact', 'a'], 'hunter2\n\nabc\n'), 2, /^Line 3 .* at least 6/);

  const { writer } = await store.open('b');
  const { code, stdout } = await sessions(['redact', 'a'], 'hunter2');
  await writer.close();

  expect(code).toBe(1);
  expect(stdout).toContain('Session "b" may still hold it');
  expect(stdout).toContain('It stays in the header');
  expect(stdout).not.toContain('hunter2');
});

it('keeps a typed line that only resembles the text', async () => {
  const { sessions, typed } = await withSessions({
    a: 'Mail alice@example-company.com',
    b: 'Mail bob@example-company.com',
  });

  expect((await sessions(['redact', 'a'], 'alice@example-company.com')).code).toBe(0);
  expect(await typed()).toEqual(['Mail bob@example-company.com']);
});

it('erases every spelling that the store does from its own files, and names a note that is called by the text', async () => {
  const { sessions, home, temporary, filesWith } = await withSessions({ a: 'Hello' });
  const inAsciiJson = String.raw`hunter2\"\u00e9\\key`;
  mkdirSync(join(home, 'memory'));
  writeFileSync(join(home, 'memory', 'swordfish.md'), `${inAsciiJson} and ${SECRET.normalize('NFD')}`);
  writeFileSync(join(temporary, `holdfast-output-${crypto.randomUUID()}.log`), inAsciiJson);
  appendFileSync(join(home, 'history.jsonl'), '\n{"text":"Torn at hunter2');

  const { code, stdout } = await sessions(['redact', 'a'], `${SECRET}\nswordfish`);

  expect(filesWith('hunter2')).toEqual([]);
  expect(code).toBe(1);
  expect(stdout).toContain('[erased].md may still hold it: It is in its name.');
});

it.each([[[]], [['--message', 'any']]])('names a damaged session, and still cleans its own files: %j', async (more) => {
  const { sessions, home, typed, filesWith } = await withSessions({ a: 'Use hunter2', b: 'Hello' });
  const log = join(home, 'sessions', 'a', 'log.jsonl');
  writeFileSync(log, readFileSync(log, 'utf8').replace('Fine.', 'Fire.'));

  const { code, stdout } = await sessions(['redact', 'a', '--json', ...more], 'hunter2');

  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ problems: [{ sessionId: 'a', error: { code: 'session_corrupt' } }] });
  expect(await typed()).toEqual(['Hello']);

  await sessions(['repair', 'a']);
  expect((await sessions(['redact', 'a'], 'hunter2')).code).toBe(0);
  expect(filesWith('hunter2')).toEqual([]);
});

it('changes none of its own files for a session or a message that is not there', async () => {
  const { sessions, typed } = await withSessions({ a: 'Use hunter2' });

  expect((await sessions(['redact', 'b'], 'hunter2')).code).not.toBe(0);
  expect((await sessions(['redact', 'a', '--message', 'none'], 'hunter2')).code).not.toBe(0);
  expect(await typed()).toEqual(['Use hunter2']);
});

it('prunes by age, and only with a filter', async () => {
  const { sessions, store } = await withSessions({ recent: 'Hello' });
  const header = { formatVersion: FORMAT_VERSION, sessionId: 'old', createdAt: 1, owner: '@app', metadata: {} };
  await (await store.create(header)).close();

  expectRefusal(await sessions(['prune']), 2, /--older-than/);
  expect((await sessions(['prune', '--older-than', '30d', '--dry-run'])).stderr).toBe('Would delete 1 session.\n');
  expect(await sessions(['prune', '--older-than', '30d'])).toMatchObject({ code: 0, stdout: 'old\n' });
  expect((await store.list()).sessions).toMatchObject([{ sessionId: 'recent' }]);
});

it("has the recall tool, which gives way to an extension's own", async () => {
  const { holdfast, home, stateOf } = await withSessions({ a: 'Hello' });

  async function descriptions() {
    expect((await holdfast(['run', ...DEMO, '--session', 'b', 'help'])).code).toBe(0);
    const { tools } = (await stateOf('b')).ledger.setup;
    return tools.filter(({ name }) => name === 'recall').map(({ description }) => description);
  }
  expect(await descriptions()).toEqual([expect.stringContaining('Search the earlier part')]);

  const tool = `{ name: 'recall', description: 'Mine.', effect: 'inspect', input: { type: 'object' }, run: () => '' }`;
  writeFileSync(
    join(home, 'mine.mjs'),
    `export default ({ defineTool }) => ({ name: 'mine', tools: [defineTool(${tool})] });`,
  );
  writeFileSync(join(home, 'settings.json'), JSON.stringify({ extensions: ['./mine.mjs'] }));
  expect(await descriptions()).toEqual(['Mine.']);
});
