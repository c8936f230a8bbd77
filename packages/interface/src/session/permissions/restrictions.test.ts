import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { judgeCall, matchesRule } from '../../tool/index.js';

const decide = (policy, name, subject) =>
  judgeCall(
    { mode: 'default', deny: [], ask: [], allow: [], cwd: '/app', ...policy },
    { name, effect: 'execute' },
    subject && [subject],
  ).decision;

function holdsBack(rule, name, subject, cwd = '/app') {
  const denies = decide({ mode: 'bypassPermissions', deny: [rule], cwd }, name, subject) === 'deny';
  expect(decide({ mode: 'bypassPermissions', ask: [rule], cwd }, name, subject)).toBe(denies ? 'ask' : 'allow');
  return denies;
}

describe('a deny or ask rule', () => {
  it.each([
    ['bash(rm -rf:*)', 'rm -rf build', true],
    ['Bash(rm -rf:*)', 'rm -rf', true],
    ['BASH(git push *)', 'git push', true],
    ['bash(curl http://example.com/:*)', 'curl http://example.com/a', true],
    ['bash(npm run test:*)', 'npm run test:unit', true],
    ['bash(rm:*)', 'rmdir a', false],
    ['bash(ls *)', 'lsof', false],
    ['bash(git:* push)', 'git a push', false],
  ])('%s against the command "%s" is %s', (rule, value, expected) => {
    expect(holdsBack(rule, 'bash', { kind: 'command', value })).toBe(expected);
  });

  it.each([
    ['.env', '/app/api/.env', true],
    ['.env', '/app/api/not.env', false],
    ['.env', '/elsewhere/.env', false],
    ['./.env', '/app/api/.env', false],
    ['*.pem', '/app/a/b/key.pem', true],
    ['secrets', '/app/api/secrets/a/b', true],
    ['secrets/', '/app/api/secrets/a', true],
    ['secrets/**', '/app/api/secrets/a', true],
    ['secrets/', '/app/api/secrets', false],
    ['config/keys', '/app/config/keys/a', true],
    ['config/keys', '/app/api/config/keys', false],
    ['/config/*.json', '/app/config/a.json', true],
    ['/config/*.json', '/config/a.json', true],
    ['//etc/passwd', '/etc/passwd', true],
    ['//etc/passwd', '/app/etc/passwd', false],
    ['~/.ssh', '~/.ssh/key', true],
    ['key?.txt', '/app/key1.txt', true],
    ['key?.txt', '/app/key/.txt', false],
    ['key[0-9].txt', '/app/a/key7.txt', true],
    ['key[!0-9].txt', '/app/key7.txt', false],
    ['pages/[id].ts', '/app/pages/[id].ts', true],
    ['caf\u00e9', '/app/CAFE\u0301', true],
  ])('Read(%s) against the path %s is %s', (pattern, value, expected) => {
    expect(holdsBack(`Read(${pattern})`, 'read', { kind: 'path', value })).toBe(expected);
  });

  it('takes the working directory literally', () => {
    expect(holdsBack('read(.env)', 'read', { kind: 'path', value: '/[a]?/api/.env' }, '/[a]?')).toBe(true);
    expect(holdsBack('read(.env)', 'read', { kind: 'path', value: '/ab/api/.env' }, '/[a]?')).toBe(false);
  });

  it.each([
    ['Refund', 'refund', true],
    ['refund(*)', 'refund', true],
    ['mcp__github', 'mcp__github__push', true],
    ['mcp__git', 'mcp__github__push', false],
    ['mcp__github__pu', 'mcp__github__push', false],
    ['Task', 'agent', true],
    ['MultiEdit', 'edit', true],
  ])('%s against the tool %s is %s', (rule, name, expected) => {
    expect(holdsBack(rule, name)).toBe(expected);
  });

  it('makes a line that was not understood ask, whatever the case of its tool', () => {
    const opaque = { kind: 'command', value: '$tool', isOpaque: true };
    expect(decide({ mode: 'bypassPermissions', deny: ['Bash(rm:*)'] }, 'bash', opaque)).toBe('ask');
  });

  it('covers all that the same text covers to the letter', () => {
    const text = fc.string({
      unit: fc.constantFrom('a', 'B', '*', '/', '.', '?', '[', ']', ':', ' ', '\\'),
      minLength: 1,
      maxLength: 4,
    });
    let covered = 0;

    fc.assert(
      fc.property(fc.constantFrom('path', 'command'), text, text, (kind, pattern, end) => {
        for (const name of [end, pattern.replaceAll('*', end)]) {
          const subject = { kind, value: kind === 'path' ? `/app/${name}` : name };
          if (!matchesRule(`tool(${pattern})`, { toolName: 'tool', subject, cwd: '/app' })) continue;

          covered++;
          expect(holdsBack(`tool(${pattern})`, 'tool', subject)).toBe(true);
        }
      }),
      { seed: 1, numRuns: 1000 },
    );
    expect(covered).toBeGreaterThan(300);
  });
});

it.each([
  ['Bash(ls)', 'bash', { kind: 'command', value: 'ls' }],
  ['bash(npm test:*)', 'bash', { kind: 'command', value: 'npm test -- a' }],
  ['bash(git push *)', 'bash', { kind: 'command', value: 'git push' }],
  ['write(a.ts)', 'write', { kind: 'path', value: '/app/deep/a.ts' }],
  ['write(src)', 'write', { kind: 'path', value: '/app/src/a.ts' }],
  ['write(/src/**)', 'write', { kind: 'path', value: '/app/src/a.ts' }],
  ['write(?.ts)', 'write', { kind: 'path', value: '/app/a.ts' }],
  ['mcp__github', 'mcp__github__push', undefined],
  ['refund(*)', 'refund', undefined],
])('the allow rule %s is read to the letter', (rule, name, subject) => {
  expect(decide({ allow: [rule] }, name, subject)).toBe('ask');
});
