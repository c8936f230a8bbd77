import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { createModelError, type TFinishReason, type TModelStreamPart } from '@holdfast/interface/model';
import type { LanguageModelV4StreamPart } from 'provider-v4';
import { createBlocks, type IBlocks, toProviderData } from './blocks.js';
import { toUsage } from './usage.js';

/** A piece of a V3 or V4 stream. */
export type TSdkPart = LanguageModelV3StreamPart | LanguageModelV4StreamPart;

type TPartOf<TType> = Extract<TSdkPart, { type: TType }>;
type TCall = Extract<TModelStreamPart, { type: 'tool_call' }>;

interface IReply {
  blocks: IBlocks;
  /** Calls whose arguments are still arriving, by id. */
  openCalls: Map<string, TCall>;
}

/** Finish reasons that providers do not know, and that servers give to a reply which they gave up on. */
const FAILED_REASON = /error|abort|cancel|insufficient|malformed|unexpected|missing|unspecified|^other$/i;
const LIMIT_REASON = /length|max_?tokens/i;

/** Parts that arrive whether or not the model has begun to answer. */
const PREAMBLE = new Set(['stream-start', 'response-metadata', 'raw', 'ping']);

function endedEarly(modelId: string, rawReason?: string): Error {
  const how = rawReason === undefined ? 'ended before it was complete' : `failed with ${JSON.stringify(rawReason)}`;
  return createModelError(`The reply from ${modelId} ${how}. Try again.`, { retryable: true });
}

function reasonOf({ unified, raw }: TPartOf<'finish'>['finishReason'], modelId: string): TFinishReason {
  if (unified === 'stop' || unified === 'tool-calls') return 'stop';
  if (unified === 'length') return 'length';
  if (unified === 'content-filter') return 'refusal';

  // When a stream just closes, providers make up a finish part whose reason is "other" and has no raw form.
  if (unified !== 'other' || raw === undefined || FAILED_REASON.test(raw)) throw endedEarly(modelId, raw);
  return LIMIT_REASON.test(raw) ? 'length' : 'stop';
}

/** Yields what was still open, and returns the `finish` part. */
function* finish(
  part: TPartOf<'finish'>,
  { blocks, openCalls }: IReply,
  modelId: string,
): Generator<TModelStreamPart, TModelStreamPart> {
  const reason = reasonOf(part.finishReason, modelId);
  const usage = toUsage(part.usage);

  yield* blocks.endAll();
  if (reason !== 'refusal') yield* openCalls.values();
  return { type: 'finish', reason, ...(usage && { usage }) };
}

function translate(part: TSdkPart, { blocks, openCalls }: IReply): TModelStreamPart[] {
  switch (part.type) {
    case 'text-start':
    case 'text-delta':
    case 'text-end':
    case 'reasoning-start':
    case 'reasoning-delta':
    case 'reasoning-end':
      return blocks.add(part);

    case 'tool-input-start': {
      const { id, toolName, providerMetadata, providerExecuted } = part;
      const call: TCall = { type: 'tool_call', id, toolName, arguments: '', ...toProviderData(providerMetadata) };
      if (!providerExecuted) openCalls.set(id, call);
      return [];
    }

    case 'tool-input-delta': {
      const call = openCalls.get(part.id);
      if (call) call.arguments += part.delta;
      return [];
    }

    case 'tool-call': {
      const { toolCallId: id, toolName, input, providerMetadata, providerExecuted } = part;
      openCalls.delete(id);
      return providerExecuted
        ? []
        : [{ type: 'tool_call', id, toolName, arguments: input, ...toProviderData(providerMetadata) }];
    }

    default:
      return [];
  }
}

function warningsOf(part: TSdkPart): string[] {
  if (part.type === 'file') return [`The reply holds a file (${part.mediaType}), which is not kept.`];
  if (part.type !== 'stream-start') return [];

  return part.warnings.map((warning) =>
    'message' in warning ? warning.message : (warning.details ?? `${warning.feature} is not supported.`),
  );
}

/** Turns a provider's stream into a model's. It returns the `finish` part or throws, and leaves the stream open. */
export async function* readReply(
  stream: AsyncIterator<TSdkPart>,
  modelId: string,
  onWarning?: (message: string) => void,
): AsyncGenerator<TModelStreamPart, TModelStreamPart> {
  const reply: IReply = { blocks: createBlocks(), openCalls: new Map() };
  let hasBegun = false;

  for (let next = await stream.next(); !next.done; next = await stream.next()) {
    const part = next.value;
    if (part.type === 'error') throw part.error;
    if (part.type === 'finish') return yield* finish(part, reply, modelId);
    for (const warning of warningsOf(part)) onWarning?.(warning);

    // A sign of life before any output would swap the session's first-byte deadline for its idle one.
    hasBegun ||= !PREAMBLE.has(part.type);
    if (!hasBegun) continue;

    const parts = translate(part, reply);
    if (parts.length === 0) yield { type: 'keep_alive' };
    for (const translated of parts) yield translated;
  }

  throw endedEarly(modelId);
}
