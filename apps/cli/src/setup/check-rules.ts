import { previewOf } from '@holdfast/interface/log';
import type { IExtension } from '@holdfast/interface/session';
import { isRestrictionOf, matchesRule } from '@holdfast/interface/tool';
import { UsageError } from '../program/exit.js';
import type { ISettings } from '../settings/load-settings.js';

/** The tools that a session and its background work bring by themselves. A test holds the list to a real session. */
const SESSION_TOOLS = [
  'skill',
  'propose_plan',
  'pace_loop',
  'finish_loop',
  'agent',
  'schedule',
  'list_tasks',
  'read_task_log',
  'wait_tasks',
  'send_to_task',
  'cancel_task',
  'send_message',
];

/** A server's tools are known only once it runs, and they say nothing that a pattern could match. */
const MCP_RULE = /^mcp(?=_|\*)([\w-]*\*[\w*-]*|__[\w-]+__[\w-]+)$/;
/** A deny or ask rule may also name a whole server, in any letter case. */
const MCP_RESTRICTION = /^mcp(?=_|\*)([\w-]*\*[\w*-]*|__[\w-]+)(\(\*\))?$/i;
const MCP_ADVICE = 'mcp__SERVER__TOOL or mcp__SERVER__* with no pattern';

const NO_BREAK_SPACE = '\u00A0';

/** Nothing if an extension finds its tools only when a session opens. */
function toolNamesOf(extensions: readonly IExtension[]): string[] | undefined {
  const names = [...SESSION_TOOLS];

  for (const { tools = [] } of extensions) {
    if (typeof tools === 'function') return undefined;
    names.push(...tools.map(({ name }) => name));
  }
  return names.sort();
}

function findProblem(rule: string, isRestriction: boolean, toolNames: string[] | undefined): string | undefined {
  if (rule.includes(NO_BREAK_SPACE))
    return 'this rule holds a no-break space, as pasted text can. Type a space, or use *';

  if ((isRestriction ? MCP_RESTRICTION : MCP_RULE).test(rule)) return undefined;
  if (/^mcp__/i.test(rule)) return `"${previewOf(rule)}" can match nothing. Use ${MCP_ADVICE}`;

  const [toolPattern = rule] = rule.split('(');
  const isAbout = (toolName: string): boolean =>
    isRestriction ? isRestrictionOf(rule, toolName) : matchesRule(toolPattern, { toolName });
  if (!toolNames || toolNames.some(isAbout)) return undefined;

  return `there is no tool "${previewOf(toolPattern)}". Use one of ${toolNames.join(', ')}`;
}

/** Refuses a rule that names no tool, since a misspelt one would silently forbid nothing. */
export function checkRules({ layers }: ISettings, extensions: readonly IExtension[]): void {
  for (const { values, writtenRules = values.permissions, locate, hasUnloadedExtensions } of layers) {
    const toolNames = hasUnloadedExtensions ? undefined : toolNamesOf(extensions);

    for (const kind of ['allow', 'ask', 'deny'] as const) {
      for (const [index, rule] of writtenRules?.[kind]?.entries() ?? []) {
        const problem = findProblem(rule, kind !== 'allow', toolNames);
        if (problem) throw new UsageError(`${locate(['permissions', kind, index])}: ${problem}.`);
      }
    }
  }
}
