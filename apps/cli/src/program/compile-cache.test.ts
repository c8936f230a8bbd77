import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../cli.fixture.js';

const VERSION = { code: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/), stderr: '' };

function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => statSync(path).isFile());
}

it('makes no home for compiled code, and keeps none elsewhere', async () => {
  const { holdfast, root, home } = scratch();

  expect(await holdfast(['--version'])).toEqual(VERSION);
  expect(existsSync(home)).toBe(false);
  expect(filesIn(root)).toEqual([]);
});

it('keeps compiled code in the home for its owner alone, where Node can, and runs when that is damaged', async () => {
  const { holdfast, root, home } = scratch();
  mkdirSync(home);
  await holdfast(['--version']);

  const files = filesIn(root);
  expect(files.length > 0).toBe('enableCompileCache' in nodeModule);
  expect(files.filter((path) => !path.startsWith(join(home, 'compile-cache')))).toEqual([]);
  expect(files.filter((path) => statSync(path).mode & 0o077)).toEqual([]);

  for (const path of files) writeFileSync(path, 'damaged');
  expect(await holdfast(['--version'])).toEqual(VERSION);
});

it('runs when the cache cannot be made', async () => {
  const { holdfast, home } = scratch();
  mkdirSync(home);
  writeFileSync(join(home, 'compile-cache'), '');

  expect(await holdfast(['--version'])).toEqual(VERSION);
});
