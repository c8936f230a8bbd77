import type { ISessionState } from '@holdfast/interface/log';
import { policyOf, settingsOf } from '@holdfast/interface/log';
import { isRestrictionOf } from '@holdfast/interface/tool';
import type { Toolkit } from '../../kernel/toolkit.js';

/** A subagent has only some of the tools that the app's rules are about. */
function idleRules(state: ISessionState, toolkit: Toolkit): string[] {
  if (state.header.agent) return [];

  function canMatch(rule: string): boolean {
    const isForWholeTool = !rule.includes('(') || rule.endsWith('(*)');
    const named = state.ledger.setup.tools.filter(({ name }) => isRestrictionOf(rule, name));
    return named.some(({ name }) => isForWholeTool || toolkit.findTool(name)?.value.subjects);
  }

  const { deny, ask } = policyOf(state);
  return [...deny, ...ask].filter((rule) => !canMatch(rule));
}

/** Warnings about settings that name no tool. They are not refused, as a tool may come from a server that is down now. */
export function describeUnmatchedNames(state: ISessionState, toolkit: Toolkit): string[] {
  const missing = settingsOf(state).activeTools?.filter((name) => !toolkit.findTool(name)) ?? [];
  const rules = idleRules(state, toolkit);
  const warnings: string[] = [];

  if (missing.length > 0) warnings.push(`activeTools names tools that are not there: ${missing.join(', ')}.`);
  if (rules.length > 0) {
    const advice = 'Check the spelling. A pattern needs a tool that has subjects.';
    warnings.push(`These permission rules match no tool, and so hold nothing back: ${rules.join(', ')}. ${advice}`);
  }
  return warnings;
}
