import { randomUUID } from 'node:crypto';
import { textOf } from '@holdfast/interface/model';
import type { TMessage } from '@holdfast/interface/session';
import { z } from 'zod';
import { optionalText, readContent, readReply } from '../content.js';
import { amount, type ILineFormat, type IReader } from '../format.js';
import { sizeOf } from '../held-size.js';
import { importedModelId } from '../imported-log.js';
import { assertWithin } from '../limits.js';
import { type IRecord, readLines } from '../records.js';
import type { Transcript } from '../transcript.js';
import { ResponseItems } from './response-items.js';

const usageSchema = z
  .object({ input_tokens: amount, cached_input_tokens: amount, output_tokens: amount, reasoning_output_tokens: amount })
  .transform((usage) => ({
    inputTokens: usage.input_tokens,
    outputTokens: usage.output_tokens,
    cacheReadTokens: usage.cached_input_tokens,
    reasoningTokens: usage.reasoning_output_tokens,
  }));

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('token_count'), info: z.object({ last_token_usage: usageSchema }).nullish() }),
  z.object({ type: z.literal('thread_name_updated'), thread_name: optionalText }),
  z.object({ type: z.literal('thread_rolled_back'), num_turns: z.int().positive() }),
  // These repeat response items for display, so nothing is lost with them.
  z.object({ type: z.literal(['user_message', 'agent_message', 'agent_reasoning']) }),
]);

const compactedSchema = z.object({ message: optionalText, replacement_history: z.array(z.unknown()).nullish() });

const keptSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('message'), role: z.string(), content: z.unknown() }),
]);

const lineSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal(['session_meta', 'response_item', 'event_msg']), payload: z.unknown() }),
  z.object({ type: z.literal('turn_context'), payload: z.object({ model: optionalText }) }),
  z.object({ type: z.literal('compacted'), payload: compactedSchema }),
]);

class CodexReader implements IReader {
  readonly #items: ResponseItems;
  #copiedLength = 0;

  constructor(readonly transcript: Transcript) {
    this.#items = new ResponseItems(transcript);
  }

  take({ value }: Required<IRecord>): void {
    const line = this.transcript.skipped.parse(lineSchema, value, 'record');

    if (line?.type === 'response_item') this.#items.take(line.payload);
    if (line?.type === 'turn_context') this.#items.model = line.payload.model;
    if (line?.type === 'event_msg') this.#takeEvent(line.payload);
    if (line?.type === 'compacted') this.#compact(line.payload);
  }

  #takeEvent(payload: unknown): void {
    const { transcript } = this;
    const event = transcript.skipped.parse(eventSchema, payload, 'event');

    if (event?.type === 'token_count' && event.info) transcript.setUsage(event.info.last_token_usage);
    if (event?.type === 'thread_name_updated') transcript.name = event.thread_name;
    if (event?.type === 'thread_rolled_back') this.#rollBack(event.num_turns);
  }

  #rollBack(turns: number): void {
    const { transcript } = this;
    transcript.endTurn();

    const { summary, messages } = transcript.log.settle();
    const first = messages.filter((message) => message.role === 'user' && textOf(message) !== '').slice(-turns)[0];
    if (!first) return;

    const kept = messages.slice(0, messages.indexOf(first));
    this.#copiedLength += sizeOf([summary, kept]).characters;
    assertWithin('rolledBackLength', this.#copiedLength, transcript.skipped.at);

    transcript.log.replace(
      { summary, messages: kept },
      { kind: 'rewind', checkpointId: randomUUID(), from: first.turnId },
    );
  }

  #compact({ message: summary = '', replacement_history: history }: z.infer<typeof compactedSchema>): void {
    const { transcript } = this;
    if (!history) {
      transcript.compact(summary);
      return;
    }

    assertWithin('listLength', history.length, transcript.skipped.at);
    transcript.endTurn();
    const messages = history.flatMap((item) => this.#readKept(item));
    const isSummaryNeeded = summary.trim() !== '' && messages.every((message) => !textOf(message).includes(summary));

    const conversation = { summary: isSummaryNeeded ? summary : undefined, messages };
    transcript.log.replace(conversation, { kind: 'load', checkpointId: randomUUID() });
  }

  #readKept(value: unknown): TMessage[] {
    const { transcript } = this;
    const item = transcript.skipped.parse(keptSchema, value, 'item of a compacted history');
    const id = randomUUID();

    if (item?.role === 'user') return [{ id, role: 'user', content: readContent(transcript, item.content) }];
    if (item?.role === 'assistant') {
      const modelId = importedModelId(this.#items.model);
      return [{ id, role: 'assistant', content: readReply(transcript, item.content), modelId, finishReason: 'stop' }];
    }

    if (item) transcript.skipped.add(`unused message "${item.role}"`);
    return [];
  }
}

export const codex: ILineFormat = {
  name: 'codex',
  layout: 'lines',
  records: readLines,
  recognises: (value) => z.util.isObject(value.payload) && lineSchema.safeParse(value).success,
  start: (transcript) => new CodexReader(transcript),
};
