import { isBlank, wellFormed } from '../../base/text.js';
import type { IModelInfo, IModelRequest } from '../../model/model.js';
import type { TMessage } from '../log/messages.js';
import { activeToolsOf } from '../state/settings.js';
import type { ISessionState } from '../state/state.js';
import { createTranscript, type ITranscript, wellFormedObject } from './transcript.js';

/** The part of a request that follows from the state. It is plain JSON. */
export type TRequestContent = Omit<IModelRequest, 'readBlob'>;

/** Builds the next request for a model. */
export type TRequestBuilder = (state: ISessionState, model: IModelInfo) => TRequestContent;

function startsWith(messages: readonly TMessage[], prefix: readonly TMessage[]): boolean {
  for (let index = prefix.length - 1; index >= 0; index--) {
    if (messages[index] !== prefix[index]) return false;
  }
  return true;
}

/** A {@link buildRequest} that remembers its last result, and converts only the messages added since. */
export function createRequestBuilder(): TRequestBuilder {
  let last: { model: IModelInfo; messages: readonly TMessage[]; transcript: ITranscript } | undefined;

  return (state, model) => {
    const { messages } = state.branch;
    if (last?.model !== model || !startsWith(messages, last.messages)) {
      last = { model, messages: [], transcript: createTranscript(model) };
    }

    for (const message of messages.slice(last.messages.length)) last.transcript.add(message);
    last.messages = messages;

    const { instructions } = state.ledger.setup;
    return {
      sessionId: state.header.sessionId,
      instructions: isBlank(instructions) ? '' : wellFormed(instructions),
      tools: activeToolsOf(state).map(({ name, description, inputSchema }) => ({
        name,
        description: wellFormed(description),
        inputSchema: wellFormedObject(inputSchema),
      })),
      messages: last.transcript.read(),
    };
  };
}

/**
 * The next request for a model. Calls and results are paired under unique, legal ids, no block is blank, no string
 * is malformed, and reasoning goes only to the model that made it. It extends the request before it.
 */
export function buildRequest(state: ISessionState, model: IModelInfo): TRequestContent {
  return createRequestBuilder()(state, model);
}
