import { startsWith } from '../../base/starts-with.js';
import { isBlank } from '../../base/text.js';
import type { IModelInfo, IModelRequest } from '../../model/model.js';
import type { TMessage } from '../log/messages.js';
import { activeToolsOf, settingsOf } from '../state/settings.js';
import type { ISessionState } from '../state/state.js';
import type { ILeftOutFile } from './files.js';
import { disownBrokenRuns, hasProviderWork } from './provider-runs.js';
import { createTranscript, type ITranscript, wellFormedObject } from './transcript.js';

/** The part of a request that follows from the state. It is plain JSON. */
export type TRequestContent = Omit<IModelRequest, 'readBlob'>;

/** Builds the next request for a model, and says which of the conversation's files it leaves out. */
export type TRequestBuilder = (
  state: ISessionState,
  model: IModelInfo,
) => { request: TRequestContent; leftOut: ILeftOutFile[]; hasFiles: boolean };

function summaryMessage(summary: string): TMessage {
  const text =
    'The earlier part of this conversation has been replaced by the summary below. It may include work already ' +
    `done on a request that follows it, which need not be done again.\n\n<summary>\n${summary}\n</summary>`;

  return { id: 'summary', role: 'user', content: [{ type: 'text', text }] };
}

/** A request builder whose memory a garbage collection may take, so that a session that is idle holds its conversation once. */
export function createForgetfulRequestBuilder(): TRequestBuilder {
  let kept: WeakRef<TRequestBuilder> | undefined;

  return (state, model) => {
    const build = kept?.deref() ?? createRequestBuilder();
    kept = new WeakRef(build);
    return build(state, model);
  };
}

/** A {@link buildRequest} that remembers its last result, and converts only the messages added since. */
export function createRequestBuilder(): TRequestBuilder {
  let last: { model: IModelInfo; summary?: string; messages: readonly TMessage[]; transcript: ITranscript } | undefined;

  let seen: readonly TMessage[] = [];
  let hasRuns = false;

  /** Most conversations have no call that a provider ran, and are spared a walk through all their parts. */
  function settle(messages: readonly TMessage[]): readonly TMessage[] {
    const isExtension = messages[seen.length - 1] === seen.at(-1);
    hasRuns ||= messages.slice(isExtension ? seen.length : 0).some(hasProviderWork);
    seen = messages;
    return hasRuns ? disownBrokenRuns(messages) : messages;
  }

  return (state, model) => {
    const { summary } = state.branch;
    const messages = settle(state.branch.messages);
    if (last?.model !== model || last.summary !== summary || !startsWith(messages, last.messages)) {
      last = { model, summary, messages: [], transcript: createTranscript(model) };
      if (summary !== undefined) last.transcript.add(summaryMessage(summary));
    }

    for (const message of messages.slice(last.messages.length)) last.transcript.add(message);
    last.messages = messages;

    const { instructions } = state.ledger.setup;
    const { thinkingLevel } = settingsOf(state);

    const request = {
      sessionId: state.header.sessionId,
      instructions: isBlank(instructions) ? '' : instructions.toWellFormed(),
      tools: activeToolsOf(state).map(({ name, description, inputSchema, provider, providerOptions, strict }) => ({
        name,
        description: description.toWellFormed(),
        inputSchema: wellFormedObject(inputSchema),
        ...(provider && { provider }),
        ...(providerOptions && { providerOptions }),
        ...(strict !== undefined && { strict }),
      })),
      messages: last.transcript.read(),
      ...(thinkingLevel && model.canThink !== false && { thinkingLevel }),
    };
    return { request, leftOut: last.transcript.listLeftOut(), hasFiles: last.transcript.hasFiles() };
  };
}

/**
 * The next request for a model. Calls and results are paired under unique, legal ids, no block is blank, no string
 * is malformed, and reasoning goes only to the model that made it. It extends the request before it.
 */
export function buildRequest(state: ISessionState, model: IModelInfo): TRequestContent {
  return createRequestBuilder()(state, model).request;
}
