import { copyJson } from '@holdfast/interface/log';
import type { IModelRequest } from '@holdfast/interface/model';
import { hooksOf } from '../../kernel/hooks.js';
import type { ITurnWork } from '../../kernel/turn-work.js';

/**
 * The request that the `beforeRequest` hooks leave. The built messages are frozen, and shared with later requests, so a
 * hook that reads them gets a copy. One that does not costs nothing, however long the conversation is.
 */
export async function runRequestHooks(work: ITurnWork, built: IModelRequest): Promise<IModelRequest> {
  const hooks = hooksOf(work.runtime, 'beforeRequest', work);
  if (hooks.length === 0) return built;

  let own: IModelRequest['messages'] | undefined;
  let request: IModelRequest = {
    ...built,
    get messages(): IModelRequest['messages'] {
      own ??= copyJson(built.messages);
      return own;
    },
    set messages(messages) {
      own = messages;
    },
  };

  for (const callHook of hooks) request = (await callHook((hook, context) => hook(request, context))) ?? request;

  own ??= built.messages;
  return request;
}
