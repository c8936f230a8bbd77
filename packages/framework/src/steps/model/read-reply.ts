import { quickParse } from '@holdfast/interface/internal';
import {
  createModelError,
  type IModel,
  type IModelRequest,
  type IUsage,
  type TFinishReason,
  type TReplyPart,
  usageSchema,
} from '@holdfast/interface/model';
import { type IClock, isHoldfastError, LIMITS, messageOf, type TEventOf } from '@holdfast/interface/session';
import { deferred } from '../../kernel/deferred.js';
import type { IEnvironment } from '../../kernel/environment.js';
import { ReplyBuilder } from './reply-builder.js';

/** A whole reply. */
export interface IReply {
  content: TReplyPart[];
  finishReason: TFinishReason;
  usage: IUsage;
  /** The bytes of its files. */
  blobs: Map<string, Uint8Array>;
}

type TWithoutPlace<TEvent> = TEvent extends unknown ? Omit<TEvent, 'turnId' | 'messageId' | 'attempt'> : never;

/** What can be shown of a reply while it arrives. */
export type TProgress = TWithoutPlace<TEventOf<'text_delta' | 'thinking_delta' | 'tool_input_delta' | 'reply_part'>>;

/** How to read a reply. */
export interface IReadOptions {
  environment: IEnvironment;
  signal: AbortSignal;
  firstByteTimeoutMs: number;
  idleTimeoutMs: number;
  onProgress?(progress: TProgress): void;
  onWarning?(message: string): void;
}

interface IWatchdog {
  /** Notes a sign of life. */
  feed(): void;
  cancel(): void;
}

/** Calls `expire` when a stream is silent for too long. Feeding it sets no timer, as it is done for every delta. */
function startWatchdog(clock: IClock, options: IReadOptions, expire: (what: string) => void): IWatchdog {
  const { firstByteTimeoutMs, idleTimeoutMs } = options;
  let lastSeen: number | undefined;
  let cancel = clock.setTimer(() => expire(`sent nothing for ${firstByteTimeoutMs / 1000} s`), firstByteTimeoutMs);

  function checkIdle(): void {
    const remainingMs = (lastSeen ?? 0) + idleTimeoutMs - clock.now();
    if (remainingMs > 0) cancel = clock.setTimer(checkIdle, remainingMs);
    else expire(`went silent for ${idleTimeoutMs / 1000} s`);
  }

  return {
    feed(): void {
      const isFirst = lastSeen === undefined;
      lastSeen = clock.now();
      if (!isFirst) return;

      cancel();
      cancel = clock.setTimer(checkIdle, idleTimeoutMs);
    },
    cancel: () => cancel(),
  };
}

async function consume(
  model: IModel,
  request: IModelRequest,
  options: IReadOptions,
  watchdog: IWatchdog,
): Promise<IReply> {
  const builder = new ReplyBuilder(options.environment.createId);
  const offsets = { text_delta: 0, thinking_delta: 0 };

  for await (const part of model.stream(request, options.signal)) {
    options.signal.throwIfAborted();
    if (part.type !== 'warning') watchdog.feed();

    switch (part.type) {
      case 'text_delta':
      case 'thinking_delta':
        builder.addDelta(part);
        if (part.text !== '') options.onProgress?.({ type: part.type, offset: offsets[part.type], text: part.text });
        offsets[part.type] += part.text.length;
        break;
      case 'tool_input_delta':
        options.onProgress?.({
          type: part.type,
          ...builder.placeInput(part),
          toolName: part.toolName,
          text: part.text,
        });
        break;
      case 'tool_call':
        builder.addCall(part);
        break;
      case 'provider_call':
      case 'provider_result':
      case 'source': {
        const stored = builder.addPart(part);
        options.onProgress?.({ type: 'reply_part', part: stored });
        break;
      }
      case 'opaque':
        builder.addPart(part);
        break;
      case 'file':
        if (part.data.length <= LIMITS.attachmentBytes) await builder.addFile(part);
        else options.onWarning?.(`A file in the reply is not kept: it is over ${LIMITS.attachmentBytes} bytes.`);
        break;
      case 'warning':
        options.onWarning?.(part.message);
        break;
      case 'finish': {
        const usage = quickParse(usageSchema, part.usage).data ?? {};
        return { content: builder.finish(part.reason), finishReason: part.reason, usage, blobs: builder.blobs };
      }
    }
  }

  throw createModelError(`The reply from ${model.id} ended before it was complete.`, { retryable: true });
}

/** Streams one reply under its deadlines. It settles on time even if the model ignores its signal. */
export async function readReply(model: IModel, request: IModelRequest, options: IReadOptions): Promise<IReply> {
  options.signal.throwIfAborted();

  const attempt = new AbortController();
  const stopped = deferred<never>();

  function stop(reason: unknown): void {
    stopped.reject(reason);
    attempt.abort(reason);
  }

  const onAbort = (): void => stop(options.signal.reason);
  options.signal.addEventListener('abort', onAbort);

  const watchdog = startWatchdog(options.environment.clock, options, (what) =>
    stop(createModelError(`The model ${model.id} ${what}.`, { retryable: true })),
  );

  try {
    return await Promise.race([
      stopped.promise,
      consume(model, request, { ...options, signal: attempt.signal }, watchdog),
    ]);
  } catch (error) {
    if (isHoldfastError(error) || options.signal.aborted) throw error;
    throw createModelError(`The model ${model.id} failed: ${messageOf(error)}`, { retryable: false }, error);
  } finally {
    watchdog.cancel();
    options.signal.removeEventListener('abort', onAbort);
  }
}
