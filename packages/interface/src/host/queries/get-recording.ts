import { jsonObjectSchema, toJson } from '../../base/json.js';
import { READS } from '../../session/contract/reads.js';
import type { TEntry, TEntryOf } from '../../session/log/entries.js';
import type { IRecordedTick, IRequestChange } from '../../session/log/recording.js';
import {
  createRequestBuilder,
  type TRequestBuilder,
  type TRequestContent,
} from '../../session/request/build-request.js';
import { fold } from '../../session/state/fold.js';
import { settingsOf } from '../../session/state/settings.js';
import { type ISessionState, initialState } from '../../session/state/state.js';
import { FOLD_BATCH, readEntries, type TLogQuery } from './history.js';

/** Puts a recorded change back onto the request that follows from the log. */
function applyRequestChange(base: TRequestContent, { messages, ...fields }: IRequestChange): TRequestContent {
  const sent = messages?.flatMap((item) => ('end' in item ? base.messages.slice(item.start, item.end) : [item]));
  return { ...base, ...fields, messages: sent ?? base.messages };
}

function tickAt(
  state: ISessionState,
  entry: TEntryOf<'request_recorded'>,
  buildRequest: TRequestBuilder,
): IRecordedTick {
  const { turnId, modelId, seq, at } = entry;
  const { setup, turn } = state.ledger;
  const models = turn?.usesFallback ? [setup.fallbackModel, ...setup.models] : setup.models;
  const model = models.find((known) => known?.id === modelId) ?? { id: modelId };

  const request = applyRequestChange(buildRequest(state, model).request, entry.change);
  const tick = { turnId, tick: turn?.tick ?? 0, attempt: turn?.attempt ?? 0, seq, at, modelId, request };
  if (settingsOf(state).recording !== 'full') return tick;

  const { messages: _messages, ...view } = READS.getState(state);
  return { ...tick, state: jsonObjectSchema.parse(toJson(view)) };
}

/** Makes each recorded request again by folding the log up to it. */
export const getRecording: TLogQuery<'getRecording'> = async ({ turnId }, scope) => {
  const buildRequest = createRequestBuilder();
  const ticks: IRecordedTick[] = [];
  const unfolded: TEntry[] = [];
  let state = initialState(scope.state.header);
  let open: IRecordedTick | undefined;

  for await (const entry of readEntries(scope)) {
    if (entry.type === 'request_recorded' && (turnId === undefined || entry.turnId === turnId)) {
      state = fold(state, unfolded.splice(0));
      open = tickAt(state, entry, buildRequest);
      ticks.push(open);
    }

    if (open && entry.type === 'agent_message')
      Object.assign(open, { reply: entry.message }, entry.timing && { timing: entry.timing });
    if (open && entry.type === 'retry') open.error = entry.error;
    if (
      entry.type === 'agent_message' ||
      entry.type === 'retry' ||
      (entry.type === 'turn_end' && entry.turnId === open?.turnId)
    )
      open = undefined;

    if (unfolded.push(entry) >= FOLD_BATCH) state = fold(state, unfolded.splice(0));
  }

  return { ticks };
};
