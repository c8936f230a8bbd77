import type { TOperationName } from '@holdfast/interface/session';
import { readBlob, readHistory } from './history/read-history.js';
import { rename, setCwd, shutdown } from './lifecycle/lifecycle.js';
import type { TChange, TQuery } from './operation.js';
import { clearSessionAllowedTools, setPermissionMode } from './permissions/permissions.js';
import { resolveAsk, resolvePermission } from './prompts/resolve-prompt.js';
import { answerCall } from './turns/answer-call.js';
import { abort, cancelQueue, cancelTurn, updateTurn } from './turns/control.js';
import { getTurn } from './turns/get-turn.js';
import { inject, submit } from './turns/submit.js';
import { setValue } from './values/set-value.js';

const queries = { getTurn, readHistory, readBlob };

const changes = {
  rename,
  setCwd,
  shutdown,
  submit,
  inject,
  abort,
  updateTurn,
  cancelTurn,
  cancelQueue,
  answerCall,
  resolvePermission,
  resolveAsk,
  setPermissionMode,
  clearSessionAllowedTools,
  setValue,
} satisfies Record<Exclude<TOperationName, keyof typeof queries>, unknown>;

/** The operations that only read. */
export const QUERIES: { [TName in TOperationName]?: TQuery<TName> } = queries;

/** All the other operations. Leaving one out is a compile error. */
export const CHANGES: { [TName in TOperationName]?: TChange<TName> } = changes;
