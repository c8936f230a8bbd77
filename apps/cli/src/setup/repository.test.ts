import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { serve } from '../server.fixture.js';
import { configured, providerAt, put } from '../settings/settings.fixture.js';

const FILES = {
  'AGENTS.md': 'Run the tests with node --test.\n',
  'src/sum.mjs': 'export function sum(a, b) {\r\n  return a - b;\r\n}\r\n',
  'sum.test.mjs':
    "import assert from 'node:assert';\nimport { sum } from './src/sum.mjs';\nassert.equal(sum(2, 3), 5);\n",
};

it('fixes a failing test in a git repository, and a rewind leaves it clean', async () => {
  const server = await serve([
    { tool: 'grep', input: { pattern: 'function sum' } },
    { tool: 'read', input: { path: 'src/sum.mjs' } },
    { tool: 'edit', input: { path: 'src/sum.mjs', oldText: 'a - b', newText: 'a + b' } },
    { tool: 'write', input: { path: 'NOTES.md', content: 'Fixed sum.\n' } },
    { tool: 'bash', input: { command: 'node --test --test-reporter=tap' } },
    { text: 'The test passes now.' },
  ]);
  const { start, project, root } = configured({ user: { model: 'p/m', providers: { p: providerAt(server) } } });

  const options = { cwd: project, env: { PATH: process.env.PATH, HOME: root }, encoding: 'utf8' };
  const git = (...args) => execFileSync('git', args, options);
  const testsPass = () => spawnSync(process.execPath, ['--test'], options).status === 0;

  for (const [name, text] of Object.entries(FILES)) put(join(project, name), text);
  git('init', '--quiet', '--initial-branch=main');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '--message=Start');
  expect(testsPass()).toBe(false);

  const { child, until, done } = start([]);
  child.stdin.write('Fix the failing test\n');
  await until('+  return a + b;');
  expect(git('status', '--porcelain')).toBe('');

  child.stdin.write('y\ny\ny\n');
  await until('The test passes now.');
  expect(git('status', '--porcelain')).toBe(' M src/sum.mjs\n?? NOTES.md\n');
  expect(testsPass()).toBe(true);

  const lastSeen = server.requests.map(({ body }) => JSON.parse(body).messages.at(-1).content);
  expect(server.requests[0].body).toContain('Run the tests with node --test.');
  expect(lastSeen[1]).toContain('src/sum.mjs');
  expect(lastSeen[2]).toContain('return a - b');
  expect(lastSeen[5]).toContain('# pass 1');

  child.stdin.end('/rewind 1 --files\n');
  expect((await done).code).toBe(0);
  expect(git('status', '--porcelain')).toBe('');
  expect(testsPass()).toBe(false);
});
