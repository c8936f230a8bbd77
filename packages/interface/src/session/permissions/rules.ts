import { z } from 'zod';
import type { ISubject } from '../log/prompts.js';
import { escapeGlob, matchesGlob } from './glob.js';

const RULE = /^([A-Za-z*][\w*-]*)(?:\((.*\S.*)\))?$/s;

/** A permission rule: `tool` or `tool(pattern)`. A `*` in the tool's name matches any characters. */
export const ruleSchema = z
  .string()
  .max(10_000)
  .regex(RULE, {
    error: (issue) => `${JSON.stringify(issue.input)} is not a rule such as "bash" or "bash(git status*)"`,
  });

/** What a rule is matched against. Without a subject, only a rule that has no pattern matches. */
export interface IRuleTarget {
  toolName: string;
  subject?: Pick<ISubject, 'kind' | 'value'>;
  cwd?: string;
  /** For rules that restrict, since many file systems ignore letter case. */
  ignoreCase?: boolean;
}

function isAbsolute(path: string): boolean {
  return /^(\/|[A-Za-z]:\/)/.test(path);
}

/** A relative pattern starts at the working directory. One that starts with `**` and a slash is anywhere. */
function anchor(pattern: string, cwd: string | undefined): string {
  if (cwd === undefined || isAbsolute(pattern) || pattern.startsWith('**/')) return pattern;

  const folders = escapeGlob(cwd.replaceAll('\\', '/').replace(/\/$/, '')).split('/');
  for (const segment of pattern.split('/')) {
    if (segment === '..') folders.pop();
    else if (segment !== '.') folders.push(segment);
  }
  return folders.join('/');
}

function matchesPath(pattern: string, path: string, { cwd, ignoreCase }: IRuleTarget): boolean {
  const anchored = anchor(pattern.endsWith('/') ? `${pattern}**` : pattern, isAbsolute(path) ? cwd : undefined);
  return ignoreCase
    ? matchesGlob(anchored.toLowerCase(), path.toLowerCase(), 'path')
    : matchesGlob(anchored, path, 'path');
}

/** Whether a rule covers a target. */
export function matchesRule(rule: string, target: IRuleTarget): boolean {
  const [, toolPattern, pattern] = RULE.exec(rule) ?? [];
  if (toolPattern === undefined || !matchesGlob(toolPattern, target.toolName, 'text')) return false;
  if (pattern === undefined) return true;

  const { subject } = target;
  if (!subject) return false;
  return subject.kind === 'path'
    ? matchesPath(pattern, subject.value, target)
    : matchesGlob(pattern, subject.value, 'text');
}

/** The rule that covers this subject and nothing else or, without one, the whole tool. */
export function exactRule(toolName: string, subject?: ISubject): string {
  return subject ? `${toolName}(${escapeGlob(subject.value)})` : toolName;
}
