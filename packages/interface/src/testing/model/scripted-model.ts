import type { IHoldfastError } from '../../base/errors.js';
import type { IThinkingPart } from '../../model/content.js';
import type { IModel, IModelInfo, IModelRequest, TModelStreamPart } from '../../model/model.js';
import { createModelError } from '../../model/model-error.js';
import { createWaiters } from '../waiters.js';
import { checkRequest } from './check-request.js';
import { reasoningIn } from './reasoning.js';
import { HANG, isRawStream, stepsOf, type TFixedReply, type TScriptedReply, type TScriptedStep } from './replies.js';

/** The replies in order, or a function that gives each. `index` counts the requests that were accepted, from 0. */
export type TModelScript =
  readonly TScriptedReply[] | ((request: IModelRequest, index: number) => TScriptedReply | Promise<TScriptedReply>);

/** A model that follows a script, and refuses what real providers refuse. */
export interface IScriptedModel extends IModel {
  /** Every request so far, refused ones included. */
  readonly requests: readonly IModelRequest[];
  /** The error for each request that was refused. Such a request uses up no reply. */
  readonly rejections: readonly IHoldfastError[];
  /** Resolves with the request of that number, counting from 1, as soon as it has been made. */
  waitForRequest(count?: number): Promise<IModelRequest>;
}

function unlessAborted<TValue>(promise: Promise<TValue>, signal: AbortSignal): Promise<TValue> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();

    signal.addEventListener('abort', abort, { once: true });
    void promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

function isPart(step: TScriptedStep): step is TModelStreamPart {
  return !(step instanceof Error || step instanceof Promise);
}

function outOfScript(modelId: string, index: number): IHoldfastError {
  const message = `Model "${modelId}" ran out of script: it was asked for reply ${index + 1}. Add one to its script.`;
  return createModelError(message, { retryable: false });
}

/** Makes a model that needs no key, network or sleep. Its id is `scripted` and it has no limits, unless `info` says. */
export function createScriptedModel(script: TModelScript, info: Partial<IModelInfo> = {}): IScriptedModel {
  const model: IModelInfo = { ...info, id: info.id ?? 'scripted' };
  const requests: IModelRequest[] = [];
  const rejections: IHoldfastError[] = [];
  const knownReasoning: IThinkingPart[] = [];
  const waiters = createWaiters();

  async function replyTo(request: IModelRequest, index: number): Promise<TFixedReply> {
    const reply = typeof script === 'function' ? await script(request, index) : script[index];
    if (reply === undefined) return outOfScript(model.id, index);
    return typeof reply === 'function' ? reply(request) : reply;
  }

  async function* stream(request: IModelRequest, signal: AbortSignal): AsyncIterable<TModelStreamPart> {
    const index = requests.length - rejections.length;
    const rejection = checkRequest(request, { ...model, knownReasoning });

    requests.push(request);
    if (rejection) rejections.push(rejection);
    waiters.notify();
    if (rejection) throw rejection;

    const reply = await unlessAborted(replyTo(request, index), signal);
    if (isRawStream(reply)) knownReasoning.push(...reasoningIn(reply.filter(isPart)));

    const steps = stepsOf(reply, { modelId: model.id, request, index });
    const stopSignal = steps.includes(HANG) ? new AbortController().signal : signal;

    for (const step of steps) {
      stopSignal.throwIfAborted();

      if (step instanceof Error) throw step;
      if (step === HANG) await new Promise(() => undefined);
      else if (step instanceof Promise) await unlessAborted(step, stopSignal);
      else yield step;
    }
  }

  return {
    ...model,
    stream,
    requests,
    rejections,
    waitForRequest: (count = 1) => waiters.until(() => requests[count - 1]),
  };
}
