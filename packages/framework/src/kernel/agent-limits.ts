import type { IAgentDefinition } from '@holdfast/interface/execution';
import { splitRule } from '@holdfast/interface/internal';
import { parseArgument } from '@holdfast/interface/session';
import { type IPolicy, isRestrictionOf, matchesRule, ruleSchema } from '@holdfast/interface/tool';
import { z } from 'zod';

type TLimits = Pick<IAgentDefinition, 'tools' | 'disallowedTools'>;

/** A policy, with the names of the subagents that it has come down through. */
export interface IAgentPolicy extends IPolicy {
  agentNames?: readonly string[];
}

const rulesSchema = z.array(ruleSchema).optional();

const hasPattern = (rule: string): boolean => splitRule(rule).pattern !== undefined;

function rulesIn({ tools }: TLimits): string[] | undefined {
  return tools?.filter((tool) => typeof tool === 'string');
}

/** Throws `invalid_argument` for a disallowed tool that is no rule, since it would silently forbid nothing. */
export function assertLimits({ name, disallowedTools }: IAgentDefinition): void {
  if (disallowedTools) parseArgument(rulesSchema, disallowedTools, `disallowedTools of agent ${JSON.stringify(name)}`);
}

/** Whether an agent gets one of its parent's tools at all. */
export function isGivenTool(agent: TLimits, toolName: string): boolean {
  if (agent.disallowedTools?.some((rule) => !hasPattern(rule) && isRestrictionOf(rule, toolName))) return false;

  const names = (rule: string): boolean => rule === toolName || matchesRule(splitRule(rule).toolPattern, { toolName });
  return rulesIn(agent)?.some(names) ?? true;
}

/** Adds the patterns of each agent's definition. If one has gone, its limits are unknown and nothing is within them. */
export function withinLimits(policy: IAgentPolicy, agents: readonly IAgentDefinition[]): IPolicy {
  if (!policy.agentNames) return policy;

  const definitions = policy.agentNames.map((name) => agents.find((agent) => agent.name === name));
  const denied = definitions.flatMap((agent) => (agent ? (agent.disallowedTools ?? []) : ['*']));
  const scopes = definitions.map((agent) => rulesIn(agent ?? {}) ?? []);

  return { ...policy, deny: [...policy.deny, ...denied], scopes: scopes.filter((rules) => rules.some(hasPattern)) };
}
