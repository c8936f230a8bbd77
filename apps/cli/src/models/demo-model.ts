import { truncateMiddle } from '@holdfast/interface/log';
import { type IModel, type IModelToolResult, type TModelStreamPart, textOf } from '@holdfast/interface/model';
import type { TJsonObject } from '@holdfast/interface/session';

/** What `--model` calls the demo model. */
export const DEMO_MODEL_ID = 'demo';

/** Shown wherever the demo model is in use. */
export const DEMO_LABEL = 'The demo model is a few fixed rules, not an AI. The tools and the store are real.';

const MAX_RESULT_LENGTH = 4000;

interface IRule {
  usage: string;
  pattern: RegExp;
  toolName: string;
  /** Makes the call's arguments of the pattern's groups. */
  input(...groups: string[]): TJsonObject;
}

const RULES: IRule[] = [
  { usage: 'list [GLOB]', pattern: /^list(?: (\S+))?$/i, toolName: 'glob', input: (pattern = '*') => ({ pattern }) },
  { usage: 'read PATH', pattern: /^read (\S+)$/i, toolName: 'read', input: (path) => ({ path }) },
  { usage: 'search PATTERN', pattern: /^search (.+)$/i, toolName: 'grep', input: (pattern) => ({ pattern }) },
  {
    usage: 'write PATH TEXT',
    pattern: /^write (\S+)\s+(.+)$/is,
    toolName: 'write',
    input: (path, text) => ({ path, content: `${text}\n` }),
  },
  {
    usage: 'edit PATH OLD => NEW',
    pattern: /^edit (\S+) (.+?) => (.+)$/is,
    toolName: 'edit',
    input: (path, oldText, newText) => ({ path, oldText, newText }),
  },
  { usage: 'run COMMAND', pattern: /^run (.+)$/is, toolName: 'bash', input: (command) => ({ command }) },
  {
    usage: 'ask QUESTION [| OPTION | OPTION]',
    pattern: /^ask (.+)$/i,
    toolName: 'ask_user',
    input(text): TJsonObject {
      const [question = text, ...options] = text.split('|').map((part) => part.trim());
      return { question, options };
    },
  },
];

function say(text: string): TModelStreamPart[] {
  return `[demo model] ${text}`.split(/(?<=\n)/).map((line) => ({ type: 'text_delta', text: line }));
}

function answerUser(text: string): TModelStreamPart[] {
  for (const { pattern, toolName, input } of RULES) {
    const groups = pattern.exec(text.trim())?.slice(1);
    if (groups) return [{ type: 'tool_call', toolName, arguments: JSON.stringify(input(...groups)) }];
  }

  return say(['I am not an AI, and know only these:', ...RULES.map(({ usage }) => `  ${usage}`)].join('\n'));
}

function describeResult(result: IModelToolResult): string {
  const text = truncateMiddle(textOf(result).trimEnd(), MAX_RESULT_LENGTH);
  return `${result.toolName} ${result.isError ? 'did not succeed' : 'gave'}:\n${text}`;
}

/** A stand-in that needs no key. It turns a few fixed phrases into tool calls, and repeats their results. */
export const demoModel: IModel = {
  id: DEMO_MODEL_ID,

  async *stream({ messages }): AsyncGenerator<TModelStreamPart> {
    const last = messages.at(-1);

    // A message that got no reply is joined to the next, so only the last part is new.
    if (last?.role === 'tool') yield* say(last.results.map(describeResult).join('\n'));
    else yield* answerUser(textOf({ content: last?.role === 'user' ? last.content.slice(-1) : [] }));

    yield { type: 'finish', reason: 'stop' };
  },
};
