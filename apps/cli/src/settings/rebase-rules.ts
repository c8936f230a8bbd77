import { sep } from 'node:path';
import type { IPermissionRules } from '@holdfast/interface/session';
import { exactRule } from '@holdfast/interface/tool';

const PATH_RULE = /^(read|write|edit|grep|glob)\((.*)\)$/s;
const PATH_RESTRICTION = /^(read|write|edit|multiedit|grep|glob)\((.*)\)$/is;
const NOT_RELATIVE = /^([/~]|\*\*\/|[A-Za-z]:\/)/;

function rebaseAllow(rule: string, root: string): string {
  const [, toolName, pattern] = PATH_RULE.exec(rule) ?? [];
  return pattern === undefined || NOT_RELATIVE.test(pattern) ? rule : `${toolName}(${root}/${pattern})`;
}

/** What follows the project's path in a pattern. A lone name is at any depth, and one slash starts at the project. */
function withinProject(pattern: string): string | undefined {
  if (/^\/(?!\/)/.test(pattern)) return pattern.slice(1);

  const bare = pattern.replace(/\/(\*\*)?$/, '');
  if (!bare.includes('/') && !['.', '..', '~'].includes(bare)) return `**/${pattern}`;
  return NOT_RELATIVE.test(pattern) ? undefined : pattern;
}

/** A deny or ask rule is read both to the letter and as in a .gitignore file, and must keep both meanings. */
function rebaseRestriction(rule: string, root: string): string[] {
  const [, toolName, pattern] = PATH_RESTRICTION.exec(rule) ?? [];
  const rest = pattern === undefined || pattern === '*' ? undefined : withinProject(pattern);
  if (pattern === undefined || rest === undefined) return [rule];

  // Two slashes are the root in both readings, and only the second gives `?` and `[` a meaning.
  const roots = new Set([root, root.replace(/[?[]/g, '\\$&')].map((path) => path.replace(/^\//, '//')));
  const rebased = [...roots].map((path) => `${toolName}(${path}/${rest})`);
  return NOT_RELATIVE.test(pattern) ? [rule, ...rebased] : rebased;
}

/** A session reads a relative path in a rule from its own folder, and a project's file means it from the project's. */
export function rebaseRules(rules: IPermissionRules, project: string, cwd: string): IPermissionRules {
  if (cwd === project) return rules;

  // The full path, since `..` from a folder that is reached through a symlink would lead somewhere else.
  const root = exactRule('', { kind: 'path', value: project.replaceAll(sep, '/') }).slice(1, -1);

  return {
    allow: rules.allow?.map((rule) => rebaseAllow(rule, root)),
    ask: rules.ask?.flatMap((rule) => rebaseRestriction(rule, root)),
    deny: rules.deny?.flatMap((rule) => rebaseRestriction(rule, root)),
  };
}
