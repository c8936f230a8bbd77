import { type IExtension, matchesRule, ruleSchema } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';

/** Nothing if an extension finds its tools only when a session opens. */
function toolNamesOf(extensions: readonly IExtension[]): string[] | undefined {
  const names: string[] = [];

  for (const { tools = [] } of extensions) {
    if (typeof tools === 'function') return undefined;
    names.push(...tools.map(({ name }) => name));
  }
  return names;
}

/** Refuses a rule that is malformed or names no tool, since a misspelt one would silently forbid nothing. */
export function checkRules(flag: string, rules: readonly string[], extensions: readonly IExtension[]): void {
  const toolNames = toolNamesOf(extensions);

  for (const rule of rules) {
    const [issue] = ruleSchema.safeParse(rule).error?.issues ?? [];
    if (issue) throw new UsageError(`${flag}: ${issue.message}.`);

    const [toolPattern = rule] = rule.split('(');
    if (toolNames && !toolNames.some((toolName) => matchesRule(toolPattern, { toolName }))) {
      throw new UsageError(`${flag}: there is no tool "${toolPattern}". Use one of ${toolNames.join(', ')}.`);
    }
  }
}
