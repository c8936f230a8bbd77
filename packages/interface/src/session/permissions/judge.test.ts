import { describe, expect, it } from 'vitest';
import { judgeCall } from '../../tool/index.js';

const bash = { name: 'bash', effect: 'execute' };
const read = { name: 'read', effect: 'inspect' };
const write = { name: 'write', effect: 'modify' };

const command = (value, more = {}) => ({ kind: 'command', value, ...more });
const path = (value, more = {}) => ({ kind: 'path', value, ...more });

const judge = (policy, tool, subjects) =>
  judgeCall({ mode: 'default', deny: [], ask: [], allow: [], cwd: '/app', ...policy }, tool, subjects);
const decide = (...args) => judge(...args).decision;

describe('the order of judgement', () => {
  it.each([
    ['plan', ['allow', 'deny', 'deny']],
    ['default', ['allow', 'ask', 'ask']],
    ['acceptEdits', ['allow', 'allow', 'ask']],
    ['bypassPermissions', ['allow', 'allow', 'allow']],
  ])('follows the table in %s mode when no rule matches', (mode, expected) => {
    expect([read, write, bash].map((tool) => decide({ mode }, tool))).toEqual(expected);
  });

  it('puts a deny rule before everything, and names it', () => {
    const policy = { mode: 'bypassPermissions', deny: ['bash(rm *)'], ask: ['bash'], allow: ['bash'] };
    expect(judge(policy, bash, [command('rm a')])).toEqual({
      decision: 'deny',
      reason: 'the rule bash(rm *) forbids it',
    });
  });

  it('puts plan mode before ask and allow rules', () => {
    expect(decide({ mode: 'plan', ask: ['write'], allow: ['write'] }, write)).toBe('deny');
  });

  it('puts an ask rule before an allow rule and the mode, and offers no grant that it would override', () => {
    const policy = { mode: 'bypassPermissions', ask: ['bash(git push*)'], allow: ['bash'] };
    expect(judge(policy, bash, [command('git push')])).toEqual({ decision: 'ask', grants: [] });
  });

  it('puts an allow rule before the table', () => {
    expect(decide({ allow: ['bash(ls*)'] }, bash, [command('ls -l')])).toBe('allow');
  });
});

describe('a call with several subjects', () => {
  const subjects = [command('ls'), command('rm *'), command('pwd')];

  it('is denied if any one is', () => {
    expect(decide({ allow: ['bash'], deny: ['bash(pwd)'] }, bash, subjects)).toBe('deny');
  });

  it('offers exact grants for those that did not pass, and passes with them', () => {
    const { grants } = judge({ allow: ['bash(ls)'] }, bash, subjects);

    expect(grants).toEqual(['bash(rm \\*)', 'bash(pwd)']);
    expect(decide({ allow: ['bash(ls)', ...grants] }, bash, subjects)).toBe('allow');
    expect(decide({ allow: grants }, bash, [command('rm a')])).toBe('ask');
  });

  it('grants a whole tool only if it never names subjects', () => {
    expect(judge({}, bash).grants).toEqual(['bash']);
    expect(judge({}, bash, []).grants).toEqual([]);
  });
});

describe('a subject', () => {
  it('is restricted by its aliases and in any letter case, but allowed only as it is', () => {
    const subjects = [path('/app/real', { aliases: ['/app/link'] })];

    expect(decide({ deny: ['write(LINK)'] }, write, subjects)).toBe('deny');
    expect(decide({ allow: ['write(link)', 'write(REAL)'] }, write, subjects)).toBe('ask');
    expect(decide({ allow: ['write(real)'] }, write, subjects)).toBe('allow');
  });

  it('asks with a caution, unless a rule or bypassPermissions allows it', () => {
    const subjects = [path('/srv/a', { caution: 'outside the working directory' })];

    expect(judge({ mode: 'acceptEdits' }, read, subjects)).toEqual({ decision: 'ask', grants: ['read(/srv/a)'] });
    expect(decide({ allow: ['read(/srv/*)'] }, read, subjects)).toBe('allow');
    expect(decide({ mode: 'bypassPermissions' }, read, subjects)).toBe('allow');
  });

  it('is judged as the tool that it names, and still by a ban on its own', () => {
    const subjects = [path('/app/out', { as: { toolName: 'write', effect: 'modify' } })];

    expect(judge({}, bash, subjects).grants).toEqual(['write(/app/out)']);
    expect(decide({ mode: 'acceptEdits' }, bash, subjects)).toBe('allow');
    expect(decide({ allow: ['bash'], deny: ['write(out)'] }, bash, subjects)).toBe('deny');
    expect(decide({ allow: ['write'], deny: ['bash'] }, bash, subjects)).toBe('deny');
  });
});

describe('a subject that was not understood', () => {
  const subjects = [command('$tool', { isOpaque: true })];

  it('is allowed by no pattern and offers no grant', () => {
    expect(judge({ allow: ['bash(*)'] }, bash, subjects)).toEqual({ decision: 'ask', grants: [] });
  });

  it.each(['bash(rm *)', '*(rm *)', 'ba*(rm *)'])('asks in any mode while it could hide %s', (rule) => {
    expect(decide({ mode: 'bypassPermissions', allow: ['bash'], deny: [rule] }, bash, subjects)).toBe('ask');
  });

  it('runs when the whole tool is allowed and no pattern restricts it', () => {
    expect(decide({ allow: ['bash'], deny: ['read(.env)'] }, bash, subjects)).toBe('allow');
  });
});
