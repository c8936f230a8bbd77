import { estimateTextTokens, type IModelRequest } from '@holdfast/interface/model';
import { defineValue, type IExtensionHooks, type ISessionContext, type TMessage } from '@holdfast/interface/session';
import { z } from 'zod';

/** The share of the context window that skills may keep, so that a compaction still makes room. */
const MAX_SHARE = 0.2;

const LOADED = /^(?:Follow this skill now\.\n)?(<skill name="([^"]+)">\n.*)/s;

const INTRODUCTION = 'These skills were loaded earlier in this conversation, and their instructions still apply.';

const keptSchema = z.object({ name: z.string(), text: z.string().optional() });

/** A skill that has no text was too long to keep. */
type TKept = z.infer<typeof keptSchema>;

/** The skills whose messages a compaction has taken, the latest last. */
const keptSkills = defineValue({
  name: 'holdfast-kept-skills',
  schema: z.array(keptSchema),
  default: [],
  scope: 'branch',
});

/** Only the skill tool and a turn's context count, so that no other text can pass for a skill. */
function skillsIn(message: TMessage): TKept[] {
  if (message.role === 'assistant') return [];

  const isOwnResult = message.role === 'tool' && message.toolName === 'skill' && message.status === 'ok';
  return message.content.flatMap((part) => {
    const [, text, name] = (part.type === 'text' && (isOwnResult || part.isContext) && LOADED.exec(part.text)) || [];
    return name === undefined ? [] : [{ name, text }];
  });
}

/** The last loading of each skill. The latest ones keep their text for as long as there is room. */
function fitInto(tokens: number, skills: readonly TKept[]): TKept[] {
  const fitted = new Map<string, TKept>();
  let room = tokens;

  for (const { name, text } of skills.toReversed()) {
    if (fitted.has(name)) continue;

    const size = estimateTextTokens(text ?? '');
    fitted.set(name, size <= room ? { name, text } : { name });
    if (size <= room) room -= size;
  }
  return [...fitted.values()].reverse();
}

async function beforeCompact(
  { summary, messages }: { summary?: string; messages: readonly TMessage[] },
  context: ISessionContext,
): Promise<void> {
  const known = context.getValue(keptSkills);
  // With no summary so far, what is known is from before the history was cleared.
  const skills = [...(summary === undefined ? [] : known), ...messages.flatMap(skillsIn)];
  if (skills.length === 0 && known.length === 0) return;

  const window = context.getState().model?.contextWindow ?? Number.POSITIVE_INFINITY;
  await context.setValue(keptSkills, fitInto(window * MAX_SHARE, skills));
}

function beforeRequest(request: IModelRequest, context: ISessionContext): IModelRequest | undefined {
  const kept = context.getValue(keptSkills);
  if (kept.length === 0) return undefined;

  const { summary, messages } = context.getState();
  const present = new Set(messages.flatMap(skillsIn).map(({ name }) => name));
  const missing = kept.filter(({ name }) => !present.has(name));
  const first = summary === undefined || missing.length === 0 ? undefined : request.messages[0];
  if (first?.role !== 'user') return undefined;

  const texts = missing.map(({ name, text }) => text ?? `The skill "${name}" is too long to repeat. Load it again.`);
  const content = [...first.content, { type: 'text' as const, text: [INTRODUCTION, ...texts].join('\n\n') }];
  return { ...request, messages: request.messages.with(0, { ...first, content }) };
}

/** Repeats, after the summary, the instructions of the skills that a compaction has taken out of the conversation. */
export const keepSkillsInForce: IExtensionHooks = { beforeCompact, beforeRequest };
