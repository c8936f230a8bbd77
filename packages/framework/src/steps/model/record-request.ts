import { type IRequestChange, settingsOf, type TEntryDraft, type TRequestContent } from '@holdfast/interface/log';
import type { IModelInfo, IModelRequest, TModelMessage } from '@holdfast/interface/model';
import { isSameJson } from '@holdfast/interface/session';
import type { TParts } from '../../kernel/session-runtime.js';

type TMessageChanges = NonNullable<IRequestChange['messages']>;

function describeMessages(base: readonly TModelMessage[], sent: readonly TModelMessage[]): TMessageChanges {
  const places = new Map(base.map((message, index) => [message, index]));
  const changes: TMessageChanges = [];

  sent.forEach((message, position) => {
    const last = changes.at(-1);
    const run = last && 'end' in last ? last : undefined;
    const guess = run?.end ?? position;
    const index = places.get(message) ?? (isSameJson(base[guess], message) ? guess : undefined);

    if (index === undefined) changes.push(message);
    else if (run?.end === index) run.end++;
    else changes.push({ start: index, end: index + 1 });
  });

  return changes;
}

/** The entry from which a request can be made again, if the session records. It holds only what hooks changed. */
export function recordRequest(
  runtime: TParts<'journal' | 'buildRequest'>,
  turnId: string,
  model: IModelInfo,
  sent: IModelRequest,
): TEntryDraft[] {
  const state = runtime.journal.head;
  if (settingsOf(state).recording === 'none') return [];

  const base = runtime.buildRequest(state, model).request;
  const ifChanged = <TField extends keyof TRequestContent>(field: TField): TRequestContent[TField] | undefined =>
    isSameJson(base[field], sent[field]) ? undefined : sent[field];

  const change = {
    instructions: ifChanged('instructions'),
    tools: ifChanged('tools'),
    thinkingLevel: ifChanged('thinkingLevel'),
    maxOutputTokens: ifChanged('maxOutputTokens'),
    messages: describeMessages(base.messages, sent.messages),
  };
  return [{ type: 'request_recorded', turnId, modelId: model.id, change }];
}
