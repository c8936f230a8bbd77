import type { LanguageModelV3 } from '@ai-sdk/provider';
import type { IModel, IModelRequest, TModelStreamPart } from '@holdfast/interface/model';
import { createError } from '@holdfast/interface/session';
import type { LanguageModelV4 } from 'provider-v4';
import { z } from 'zod';
import { chooseDialect } from './dialects/choose-dialect.js';
import { classifyError } from './errors/classify-error.js';
import { describeModel } from './model-info.js';
import { type IAiSdkModel, type IAiSdkOptions, parseOptions } from './options.js';
import { Bill } from './reply/bill.js';
import { hangUp, linger } from './reply/end-stream.js';
import { readReply, type TSdkPart } from './reply/read-reply.js';
import { buildCall, type ICall, type ITarget } from './request/build-call.js';
import { toV4Call } from './request/v4-call.js';

type TLanguageModel = LanguageModelV3 | LanguageModelV4;

function isLanguageModel(model: unknown): model is TLanguageModel {
  return (
    z.util.isObject(model) &&
    (model.specificationVersion === 'v3' || model.specificationVersion === 'v4') &&
    typeof model.provider === 'string' &&
    typeof model.modelId === 'string' &&
    typeof model.doStream === 'function'
  );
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

async function* streamReply(
  model: TLanguageModel,
  target: ITarget,
  request: IModelRequest,
  signal: AbortSignal,
): AsyncGenerator<TModelStreamPart> {
  const { options, hasFiles } = await buildCall(request, target);
  signal.throwIfAborted();

  // Aborting is the one way to close the connection that every provider honours, so it also ends an unread stream.
  const connection = new AbortController();
  const close = (): void => connection.abort(signal.reason);
  signal.addEventListener('abort', close);

  const bill = new Bill(model, target.options);
  let parts: AsyncIterator<TSdkPart> | undefined;
  let isFinished = false;

  try {
    const call = { options: { ...options, abortSignal: connection.signal }, hasFiles };
    parts = (await send(model, call, request, target)).stream[Symbol.asyncIterator]();

    const finish = yield* readReply(parts, { modelId: target.info.id, bill, onWarning: target.options.onWarning });

    isFinished = true;
    yield finish;
  } catch (error) {
    signal.throwIfAborted();
    throw classifyError(error, { modelId: target.info.id, hasFiles, isStreaming: parts !== undefined });
  } finally {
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
  const dialect = chooseDialect(model, parsed.api);
  const target: ITarget = { dialect, options: parsed, info: describeModel(model, dialect, parsed) };

  return { ...target.info, stream: (request, signal) => streamReply(model, target, request, signal) };
}
