import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exactRule, matchesRule, ruleSchema } from '../../tool/index.js';

const coversPath = (pattern, value, options = {}) =>
  matchesRule(`read(${pattern})`, { toolName: 'read', subject: { kind: 'path', value }, cwd: '/app', ...options });

const coversCommand = (rule, value) => matchesRule(rule, { toolName: 'bash', subject: { kind: 'command', value } });

describe('the form of a rule', () => {
  it.each(['bash', 'mcp_*', '*', 'bash(git status*)', 'bash(echo $(date))'])('accepts %s', (rule) => {
    expect(ruleSchema.safeParse(rule).success).toBe(true);
  });

  it.each(['', 'bash(', 'bash()', 'bash( )', 'bash (ls)', '(ls)', 'bash(ls) '])('refuses "%s" by name', (rule) => {
    expect(ruleSchema.safeParse(rule).error?.issues[0]?.message).toContain(JSON.stringify(rule));
  });
});

describe('a rule for commands', () => {
  it.each([
    ['bash', 'anything', true],
    ['ba*', 'anything', true],
    ['bas', 'anything', false],
    ['bash(git status)', 'git status --short', false],
    ['bash(git status*)', 'git status', true],
    ['bash(git status*)', 'git status src/a', true],
    ['bash(git status*)', 'sudo git status', false],
    ['bash(git * main)', 'git push origin main', true],
    ['bash(ls \\*)', 'ls *', true],
    ['bash(ls \\*)', 'ls a', false],
    ['bash(a.c)', 'abc', false],
  ])('%s against "%s" is %s', (rule, command, expected) => {
    expect(coversCommand(rule, command)).toBe(expected);
  });

  it('matches nothing with a pattern when the tool names no subject', () => {
    expect(matchesRule('bash(*)', { toolName: 'bash' })).toBe(false);
  });

  it('finishes on a pattern that would make a backtracking matcher hang', () => {
    expect(coversCommand(`bash(${'*a'.repeat(40)}b)`, 'a'.repeat(2000))).toBe(false);
  });

  it('finishes on the grant of a very long command, and on a long rule that is never closed', () => {
    const command = `echo ${'a * \\n '.repeat(40_000)}`;
    const grant = exactRule('bash', { kind: 'command', value: command });

    expect(coversCommand(grant, command)).toBe(true);
    expect(coversCommand(grant, `${command}!`)).toBe(false);
    expect(coversCommand(`bash(${'a'.repeat(1_000_000)}`, 'a')).toBe(false);
  });
});

describe('a rule for paths', () => {
  it.each([
    ['.env', '/app/.env', true],
    ['.env', '/app/sub/.env', false],
    ['./.env', '/app/.env', true],
    ['**/.env', '/app/sub/.env', true],
    ['**/.env', '/elsewhere/.env', true],
    ['**/.env', '/app/not.env', false],
    ['src/*', '/app/src/a.ts', true],
    ['src/*', '/app/src/deep/a.ts', false],
    ['src/**', '/app/src/deep/a.ts', true],
    ['src/**/*.ts', '/app/src/a.ts', true],
    ['src/', '/app/src/deep/a.ts', true],
    ['src/', '/app/src2/a.ts', false],
    ['src//a.ts', '/app/src/a.ts', true],
    ['**', '/app/a', true],
    ['**', '/apple/a', false],
    ['./**/*.ts', '/elsewhere/a.ts', false],
    ['.', '/app', true],
    ['../common/*', '/common/a', true],
    ['../../../common/*', '/common/a', true],
    ['/etc/../srv/./*', '/srv/a', true],
    ['~/.ssh/', '~/.ssh/key', true],
    ['~/.ssh/', '/app/~/.ssh/key', false],
    ['./.env', '.env', true],
    ['../common/*', '../common/a', true],
    ['**', '../a', false],
    ['*/a', '~/a', false],
  ])('%s against %s is %s', (pattern, path, expected) => {
    expect(coversPath(pattern, path)).toBe(expected);
  });

  it('takes a star in the working directory literally', () => {
    expect(coversPath('a', '/x*/a', { cwd: '/x*' })).toBe(true);
    expect(coversPath('a', '/xy/a', { cwd: '/x*' })).toBe(false);
  });

  it('starts at a Windows folder or a network share', () => {
    expect(coversPath('src/*', 'C:/app/src/a', { cwd: 'C:\\app' })).toBe(true);
    expect(coversPath('src/*', '//server/app/src/a', { cwd: '\\\\server\\app' })).toBe(true);
  });

  it('minds letter case and the composition of accents', () => {
    expect(coversPath('caf\u00e9', '/app/CAFE\u0301')).toBe(false);
  });
});

it('makes an exact rule that covers its subject and no other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '*', '\\', '(', ')', '\n'), maxLength: 4 });

  fc.assert(
    fc.property(fc.constantFrom('path', 'command'), text, text, (kind, first, second) => {
      const rule = exactRule('tool', { kind, value: `/x${first}` });
      const covers = (end) => matchesRule(rule, { toolName: 'tool', subject: { kind, value: `/x${end}` } });

      expect(covers(first)).toBe(true);
      expect(covers(second)).toBe(first === second);
    }),
    { seed: 1, numRuns: 500 },
  );
});
