import type { IModelRequest } from '@holdfast/interface/model';
import {
  defineValue,
  type IExtensionHooks,
  type ISessionContext,
  type ITurnChange,
  type IValueDefinition,
  type TMessage,
} from '@holdfast/interface/session';
import { z } from 'zod';

interface IToldKnob {
  name: string;
  toolName: string;
  value: IValueDefinition;
}

const startOfNote = (name: string): string => `The knob "${name}" is now `;

/** How the model is told a knob's value. */
export function noteOf(name: string, value: unknown): string {
  return `${startOfNote(name)}${JSON.stringify(value)}.`;
}

/** Only hooks and the knob's own tool count, so that no other text can pass for a note. */
function notesIn(message: TMessage, { name, toolName }: IToldKnob): string[] {
  if (message.role === 'assistant') return [];

  const isOwnResult = message.role === 'tool' && message.toolName === toolName;
  return message.content.flatMap((part) =>
    part.type === 'text' && (isOwnResult || part.isContext) && part.text.startsWith(startOfNote(name))
      ? [part.text]
      : [],
  );
}

/** A stored value that the knob's limits no longer allow already reads as the default. This stores that, and warns. */
async function readKnob(context: ISessionContext, { name, value }: IToldKnob): Promise<unknown> {
  const stored = context.getValue({ ...value, schema: z.unknown() });
  if (!(await value.schema['~standard'].validate(stored)).issues) return stored;

  const [was, now] = [stored, value.default].map((each) => JSON.stringify(each));
  await context.warn('knob_reset', `The knob "${name}" can no longer be ${was}, so it is ${now} again.`);
  await context.setValue(value, value.default);
  return value.default;
}

/**
 * Tells the model of a knob's value only by adding to the conversation. In the instructions, each change would make
 * the provider's cache miss.
 */
export function keepModelTold(knob: IToldKnob): IExtensionHooks {
  const { name, value } = knob;
  const summaryNote = defineValue({
    name: `knobnote-${name}`,
    schema: z.object({ compactionCount: z.int(), text: z.string() }).nullable(),
    default: null,
    scope: 'branch',
  });

  async function beforeTurn(_turn: unknown, context: ISessionContext): Promise<ITurnChange> {
    const note = noteOf(name, await readKnob(context, knob));
    const { summary, messages } = context.getState();

    const assumed = summary === undefined ? noteOf(name, value.default) : undefined;
    const lastTold = messages.flatMap((message) => notesIn(message, knob)).at(-1) ?? assumed;
    return lastTold === note ? {} : { context: note };
  }

  /** A compaction in mid-turn may take the last note away, so the summary gets one that stays until the next. */
  async function beforeRequest(request: IModelRequest, context: ISessionContext): Promise<IModelRequest> {
    const { summary, stats } = context.getState();
    const first = summary === undefined ? undefined : request.messages[0];
    if (first?.role !== 'user') return request;

    let note = context.getValue(summaryNote);
    if (note?.compactionCount !== stats.compactionCount) {
      note = { compactionCount: stats.compactionCount, text: noteOf(name, await readKnob(context, knob)) };
      await context.setValue(summaryNote, note);
    }

    const content = [...first.content, { type: 'text' as const, text: note.text }];
    return { ...request, messages: request.messages.with(0, { ...first, content }) };
  }

  return { beforeTurn, beforeRequest };
}
