import { createError } from '../../base/errors.js';
import type { TOperationArgs, TOperationName, TOperationResult } from '../../session/contract/operations.js';
import type { TEntryDraft } from '../../session/log/entries.js';
import type { TPromptResolution } from '../../session/log/prompts.js';
import { callResult } from '../../session/plan/end-call.js';
import { cancelTurns } from '../../session/plan/end-turn.js';
import { inSequence } from '../../session/plan/sequence.js';
import type { TPrompt } from '../../session/state/state.js';
import type { ISessionLog } from './session-log.js';
import { abortTurn, getTurn, inject, submit, waitingTurn } from './turn-operations.js';

/** What the host double does for each operation. One that is left out is `capability_unavailable`. */
export type TOperationHandlers<TSession> = {
  [TName in TOperationName]?: (
    args: TOperationArgs<TName>,
    session: TSession,
  ) => TOperationResult<TName> | Promise<TOperationResult<TName>>;
};

const DEFAULT_HISTORY_LIMIT = 200;

/** An operation that stores some entries and gives nothing back. */
function stores<TArgs>(
  decide: (args: TArgs, log: ISessionLog) => TEntryDraft[],
): (args: TArgs, log: ISessionLog) => null {
  return (args, log) => {
    log.append(decide(args, log));
    return null;
  };
}

function openPrompt<TType extends TPrompt['type']>(
  { state }: ISessionLog,
  type: TType,
  promptId: string,
): Extract<TPrompt, { type: TType }> {
  const prompt = state.ledger.prompts.find((open) => open.promptId === promptId);
  if (!prompt) throw createError('prompt_settled', `Prompt "${promptId}" is not open. Read the open prompts again.`);
  if (prompt.type !== type) throw createError('invalid_argument', `Prompt "${promptId}" is a ${prompt.type}.`);

  return prompt as Extract<TPrompt, { type: TType }>;
}

function resolved(
  { promptId, turnId, callId }: TPrompt,
  resolution: TPromptResolution,
  driverId?: string,
): TEntryDraft {
  return { type: 'prompt_resolved', promptId, turnId, callId, resolution, driverId };
}

function resolvePermission(args: TOperationArgs<'resolvePermission'>, log: ISessionLog): TEntryDraft[] {
  const { promptId, answer, reason, driverId } = args;
  const prompt = openPrompt(log, 'permission_request', promptId);
  const { grants, turn } = log.state.ledger;
  const call = turn?.calls.find(({ callId }) => callId === prompt.callId);

  const drafts = [resolved(prompt, { status: 'decided', answer, reason }, driverId)];
  if (answer === 'allow-session') drafts.push({ type: 'grants_change', grants: [...grants, ...prompt.grants] });
  if (answer === 'deny' && call) {
    drafts.push(callResult(prompt.turnId, call, { status: 'denied', content: reason ?? 'The call was denied.' }));
  }
  return drafts;
}

function readHistory(args: TOperationArgs<'readHistory'>, log: ISessionLog): TOperationResult<'readHistory'> {
  const { before = Infinity, limit = DEFAULT_HISTORY_LIMIT } = args;
  const earlier = log.entries.filter((entry) => entry.seq < before);
  const entries = earlier.slice(-limit);

  return earlier.length > limit ? { entries, before: entries[0]?.seq } : { entries };
}

function readBlob({ hash }: TOperationArgs<'readBlob'>, log: ISessionLog): TOperationResult<'readBlob'> {
  const data = log.blobs.get(hash);
  if (data === undefined) throw createError('blob_not_found', `This session has no file ${hash}. Check the hash.`);
  return { data };
}

/** Ends every turn of a session. */
export const endAllTurns = inSequence(abortTurn, (state) => cancelTurns(state.ledger.queue));

/** The host double's own operations. */
export const HANDLERS: TOperationHandlers<ISessionLog> = {
  rename: stores(({ name }) => [{ type: 'info_change', name }]),
  setCwd: stores(({ cwd }) => [{ type: 'info_change', cwd }]),
  shutdown: stores((_args, { state }) => endAllTurns(state)),

  submit,
  inject,
  getTurn,
  abort: stores(({ turnId }, { state }) => abortTurn(state, turnId)),
  updateTurn: stores(({ turnId, input }, log) => [
    { type: 'turn_updated', turnId: waitingTurn(turnId, log).turnId, input },
  ]),
  cancelTurn: stores(({ turnId }, log) => cancelTurns([waitingTurn(turnId, log)])),
  cancelQueue: stores((_args, { state }) => cancelTurns(state.ledger.queue)),

  readHistory,
  readBlob,

  resolvePermission: stores(resolvePermission),
  resolveAsk: stores(({ promptId, answer, driverId }, log) => [
    resolved(openPrompt(log, 'ask_request', promptId), { status: 'answered', answer }, driverId),
  ]),
  setPermissionMode: stores(({ mode }) => [{ type: 'settings_change', settings: { permissionMode: mode } }]),
  clearSessionAllowedTools: stores(() => [{ type: 'grants_change', grants: [] }]),

  setValue: stores(({ name, value }) => [{ type: 'value_change', name, scope: 'ledger', value }]),
};
