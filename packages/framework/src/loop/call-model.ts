import { costOf, type IModel, type IModelInfo, type IModelRequest, isModelError } from '@holdfast/interface/model';
import { activeModelOf, createError, type ISessionState, settingsOf } from '@holdfast/interface/session';
import { hooksOf } from '../runtime/hooks.js';
import type { ISessionRuntime } from '../runtime/session-runtime.js';
import { afterModelFailure } from './model-failure.js';
import { readReply } from './read-reply.js';
import type { ITurnWork } from './turn-work.js';

/** The active model, and what the log says of it. */
export function findModel(runtime: ISessionRuntime, state: ISessionState): { model: IModel; info: IModelInfo } {
  const info = activeModelOf(state);
  const model = runtime.toolkit.models.find((candidate) => candidate.id === info?.id);
  if (info && model) return { model, info };

  throw createError('capability_unavailable', 'This session has no model. Pass one to createApp or app.session.');
}

/** Reads the files of one session's requests. */
export function blobReader({ environment, journal }: ISessionRuntime): IModelRequest['readBlob'] {
  const { sessionId } = journal.head.header;

  return async (hash) => {
    const bytes = await environment.store.getBlob(sessionId, hash);
    if (bytes) return bytes;
    throw createError('blob_not_found', `Session "${sessionId}" has no file ${hash}.`);
  };
}

async function prepareRequest(work: ITurnWork, state: ISessionState, info: IModelInfo): Promise<IModelRequest> {
  let request: IModelRequest = { ...work.runtime.buildRequest(state, info), readBlob: blobReader(work.runtime) };

  for (const callHook of hooksOf(work.runtime, 'beforeRequest', work)) {
    request = (await callHook((hook, context) => hook(request, context))) ?? request;
  }

  work.signal.throwIfAborted();
  return request;
}

/** Makes one try at a tick's reply, and stores the reply or what to do about its failure. */
export async function callModel(work: ITurnWork): Promise<void> {
  const { runtime, turnId } = work;
  const { messageId, attempt } = work.turn;
  await work.flush();

  const state = runtime.journal.head;
  const { model, info } = findModel(runtime, state);
  const request = await prepareRequest(work, state, info);

  try {
    const { content, finishReason, usage } = await readReply(model, request, {
      ...settingsOf(state),
      environment: runtime.environment,
      signal: work.signal,
      onDelta: (type, offset, text) => runtime.feed.publishLive({ type, turnId, messageId, attempt, offset, text }),
    });

    const priced = { ...usage, cost: usage.cost ?? costOf(usage, info.price), modelCalls: 1 };
    const message = {
      id: messageId,
      turnId,
      role: 'assistant' as const,
      content,
      modelId: model.id,
      finishReason,
      usage: priced,
    };
    work.stage([{ type: 'agent_message', turnId, message }]);
  } catch (error) {
    if (!isModelError(error)) throw error;
    work.stage(afterModelFailure(work, request, error));
  }
}
