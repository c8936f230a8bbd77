import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { NodePromptHistory } from '../index.js';

function newHistory() {
  const folder = mkdtempSync(join(tmpdir(), 'holdfast-history-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));

  const path = join(folder, 'home', 'history.jsonl');
  const history = new NodePromptHistory(path);
  const add = (text, cwd) => history.append({ text, at: 1, cwd });
  return { folder, path, add, texts: async (query) => (await history.read(query)).map(({ text }) => text) };
}

it('gives each text once, the newest first, and only to its owner', async () => {
  const { path, add, texts } = newHistory();
  expect(await texts()).toEqual([]);

  for (const text of ['one', 'two\nlines 🙂', ' ', 'x'.repeat(70_000), 'one']) await add(text, '/a');
  await add('three', '/b');

  expect(await texts()).toEqual(['three', 'one', 'two\nlines 🙂']);
  expect(await texts({ cwd: '/a', limit: 1 })).toEqual(['one']);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it('loses only the torn entry, wherever the file was cut', async () => {
  const { path, add, texts } = newHistory();
  await add('kept');
  const kept = statSync(path).size;
  await add('torn é');
  const whole = readFileSync(path);

  for (let length = kept; length < whole.length; length += 1) {
    writeFileSync(path, whole.subarray(0, length));
    await add('next');
    expect(await texts()).toEqual(['next', 'kept']);
  }
});

it('stays bounded, and loses no new entry while several processes write', async () => {
  const { path, add, texts } = newHistory();
  for (let index = 0; index < 17; index += 1) await add(`${index} ${'x'.repeat(61_000)}`);

  const names = ['a', 'b', 'c'];
  const writer = fileURLToPath(new URL('writer.fixture.mjs', import.meta.url));
  await Promise.all(names.map((name) => promisify(execFile)(process.execPath, [writer, path, name])));

  for (const cwd of names) expect(await texts({ cwd })).toHaveLength(200);
  expect(statSync(path).size).toBeLessThan(600_000);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

it('reports a file that cannot be written', async () => {
  const { folder, add } = newHistory();
  writeFileSync(join(folder, 'home'), '');

  await expect(add('one')).rejects.toMatchObject({ code: 'store_failed' });
});
