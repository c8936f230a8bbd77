import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { IModel, IModelRequest, TModelStreamPart } from '@holdfast/interface/model';
import { createError } from '@holdfast/interface/session';
import type { LanguageModelV4 } from 'provider-v4';
import { z } from 'zod';
import { apiOf, chooseDialect } from './dialects/choose-dialect.js';
import { classifyError } from './errors/classify-error.js';
import { describeModel, hostOf } from './model-info.js';
import { type IAiSdkModel, type IAiSdkOptions, parseOptions } from './options.js';
import { Bill } from './reply/bill.js';
import { hangUp, linger } from './reply/end-stream.js';
import { startReply } from './reply/read-reply.js';
import type { TSdkPart } from './reply/sdk-part.js';
import { buildCall, type ICall, type ITarget } from './request/build-call.js';
import { toV4Call } from './request/v4-call.js';
import { filterParts, type TPartFilter } from './stream/filter.js';
import { PATIENCE_MS, Pulse } from './stream/keep-alive.js';
import { readThinkTags } from './stream/think-tags.js';

type TLanguageModel = LanguageModelV3 | LanguageModelV4;

/** Every call ends by closing its connection, and making an error each time would cost as much as converting a reply. */
const ENDED = new DOMException('This operation was aborted', 'AbortError');

function isLanguageModel(model: unknown): model is TLanguageModel {
  return (
    z.util.isObject(model) &&
    (model.specificationVersion === 'v3' || model.specificationVersion === 'v4') &&
    typeof model.provider === 'string' &&
    typeof model.modelId === 'string' &&
    typeof model.doStream === 'function'
  );
}

/**
 * Whether a model is a known provider's own client, which only reads its prompt. Each is an instance with a `config`.
 * Middleware gives a plain object, and may change a prompt in place, as may any other model.
 */
function onlyReadsPrompts(model: TLanguageModel): boolean {
  return apiOf(model) !== undefined && !z.util.isPlainObject(model) && Object.hasOwn(model, 'config');
}

function send(
  model: TLanguageModel,
  call: ICall,
  { thinkingLevel }: IModelRequest,
  { dialect, info }: ITarget,
): PromiseLike<{ stream: AsyncIterable<TSdkPart> }> {
  if (model.specificationVersion === 'v3') return model.doStream(call.options);

  const isLeftToProvider = !dialect.mapsThinking && info.canThink !== false;
  return model.doStream(toV4Call(call, isLeftToProvider ? thinkingLevel : undefined));
}

function filtersFor({ dialect, options }: ITarget): TPartFilter[] {
  const tags = options.thinkTags ?? dialect.hasThinkTags;
  return [...(dialect.createFilters?.() ?? []), ...(tags ? [readThinkTags(tags === 'open')] : [])];
}

function silenceAllowedBy({ dialect, options }: ITarget, { tools }: IModelRequest): number {
  return options.maxSilenceMs ?? (dialect.holdsCallsBack && tools.length > 0 ? PATIENCE_MS : 0);
}

async function* streamReply(
  model: TLanguageModel,
  target: ITarget,
  request: IModelRequest,
  signal: AbortSignal,
): AsyncGenerator<TModelStreamPart> {
  const { onWarning } = target.options;
  const { options, hasFiles, warnings } = await buildCall(request, target);

  for (const message of warnings) {
    onWarning?.(message);
    yield { type: 'warning', message };
  }
  signal.throwIfAborted();

  // Aborting is the one way to close the connection that every provider honours, so it also ends an unread stream.
  const connection = new AbortController();
  const close = (): void => connection.abort(signal.reason ?? ENDED);
  signal.addEventListener('abort', close);

  const read = startReply({ modelId: target.info.id, bill: new Bill(model, target.options), onWarning });
  const pulse = new Pulse(connection.signal, silenceAllowedBy(target, request));
  let parts: AsyncIterator<TSdkPart> | undefined;
  let isFinished = false;

  async function open(): Promise<IteratorResult<TSdkPart>> {
    const call = { options: { ...options, abortSignal: connection.signal }, hasFiles };
    parts = filterParts((await send(model, call, request, target)).stream, filtersFor(target));
    return parts.next();
  }

  try {
    while (!isFinished) {
      const pending = parts?.next() ?? open();
      let next = await pulse.race(pending);
      for (; !next; next = await pulse.race(pending)) yield { type: 'keep_alive' };

      for (const part of read(next)) {
        isFinished = part.type === 'finish';
        yield part;
        pulse.noteOutput(part);
      }
    }
  } catch (error) {
    signal.throwIfAborted();
    throw classifyError(error, { modelId: target.info.id, hasFiles, isStreaming: parts !== undefined });
  } finally {
    pulse.stop();
    signal.removeEventListener('abort', close);
    if (parts && isFinished) linger(parts, close);
    else hangUp(parts, close);
  }
}

/** Makes a Holdfast model of an AI SDK `LanguageModelV3` or `LanguageModelV4`. */
export function fromAiSdk(model: IAiSdkModel, options: IAiSdkOptions = {}): IModel {
  if (!isLanguageModel(model)) {
    throw createError(
      'invalid_argument',
      'fromAiSdk needs an AI SDK language model of specification v3 or v4. ' +
        'Pass one such as anthropic("claude-sonnet-4-5"), and update the provider package if it is older.',
    );
  }

  const parsed = parseOptions(options);
  const dialect = chooseDialect(model, hostOf(model, parsed), parsed.api);
  const prompts = onlyReadsPrompts(model) ? new WeakMap() : undefined;
  const target: ITarget = { dialect, options: parsed, info: describeModel(model, dialect, parsed), prompts };

  return { ...target.info, stream: (request, signal) => streamReply(model, target, request, signal) };
}
