import type { TBackgroundTask, TTaskSpec } from '@holdfast/interface/execution';
import { findRunningTask } from '@holdfast/interface/execution';
import { assertCan, assertReaches, principalOf } from '@holdfast/interface/host';
import { endBackgroundWork, findTask } from '@holdfast/interface/internal';
import type { IOrigin } from '@holdfast/interface/log';
import {
  endTask,
  type ISessionState,
  previewOf,
  runningTasks,
  settingsOf,
  type TEntryDraft,
} from '@holdfast/interface/log';
import { createError, loadFailureError } from '@holdfast/interface/session';
import { assertHasCode } from '../kernel/preconditions.js';
import { identityOf } from '../kernel/senders.js';
import type { TParts } from '../kernel/session-runtime.js';
import { drawForTask } from '../steps/limits/draw.js';
import { peerItem } from '../steps/peers/peer-item.js';
import { planAgent } from '../steps/tasks/subagents.js';
import type { IChangeScope, TChange } from './operation.js';
import { attribute, isSendersOwn } from './queue-turn.js';

function planTask(
  runtime: TParts<'journal' | 'environment' | 'setup'>,
  spec: TTaskSpec,
  taskId: string,
  origin: IOrigin,
): { task: TBackgroundTask; start?: TEntryDraft } {
  const { clock } = runtime.environment;
  const description = spec.description ?? previewOf(spec.kind === 'process' ? spec.command : spec.input, 60);
  const common = {
    taskId,
    description,
    origin,
    ...(spec.group !== undefined && { group: spec.group }),
    status: 'running' as const,
    startedAt: clock.now(),
  };

  switch (spec.kind) {
    case 'scheduled': {
      const { kind, input, schedule } = spec;
      const plan = runtime.setup.toolkit.decide('loops', (extension) => extension.planLoop)(spec, common.startedAt);
      return { task: { ...common, kind, input, schedule, iterations: 0, ...plan } };
    }
    case 'process':
      if (!runtime.setup.toolkit.shell)
        throw createError('capability_unavailable', 'This session has no shell. Add an extension that has one.');
      return { task: { ...common, kind: 'process', command: spec.command, isLaunched: false } };
    case 'agent': {
      const { fields, start } = planAgent(runtime, spec, taskId, origin);
      return { task: { ...common, ...fields }, start };
    }
  }
}

function assertMayStart(state: ISessionState, spec: TTaskSpec): void {
  const { ledger } = state;
  const { maxTasks } = settingsOf(state);

  if (runningTasks(state).length >= maxTasks) {
    throw createError(
      'limit_reached',
      `${maxTasks} tasks are running already. Wait for one or cancel it, or raise maxTasks.`,
    );
  }

  if (spec.kind !== 'agent' || spec.turnId === undefined || spec.turnId === ledger.turn?.turnId) return;
  throw createError('wrong_state', `Turn "${spec.turnId}" is not running, so nothing can run in its foreground.`);
}

export const startBackgroundTask: TChange<'startBackgroundTask'> = async ({ task: spec }, scope) => {
  const { runtime } = scope;
  assertHasCode(runtime);
  assertMayStart(scope.state, spec);

  const taskId = runtime.environment.createId();
  const origin = attribute(scope, taskId, {});
  const { task, start } = planTask(runtime, spec, taskId, origin);

  // Another session may keep the account, and nothing here waits for that one.
  const isKeptHere = origin.sessionId === scope.state.header.sessionId;
  if (!isKeptHere) scope.stepAside();

  const draws = await drawForTask(runtime, origin, spec.kind);
  assertMayStart(scope.state, spec);

  runtime.senders.bind(origin, scope.sender);
  return scope.commit([{ type: 'task_start', task }, ...draws, ...(start ? [start] : [])], task);
};

export const sendBackgroundTask: TChange<'sendBackgroundTask'> = async ({ taskId, input }, scope) => {
  const { runtime } = scope;
  const task = findRunningTask(scope.state.ledger.tasks, taskId);
  if (scope.sender.principal !== undefined && !isSendersOwn(scope, task))
    throw createError(
      'forbidden',
      `Task "${taskId}" is another sender's, and runs with their credentials. Start one of your own.`,
    );

  if (task.kind === 'agent') {
    const item = { itemId: runtime.environment.createId(), to: task.sessionId, operation: 'inject', args: { input } };
    return scope.commit([{ type: 'outbox_added', item }], null);
  }

  const write = runtime.processInputs.get(taskId);
  if (!write)
    throw createError('wrong_state', `Task "${taskId}" takes no input. Only a running agent or process does.`);

  // A retry finds this request done as soon as it is staged, so the input cannot wait for the store.
  write(input);
  return scope.commit([], null);
};

export const cancelBackgroundTask: TChange<'cancelBackgroundTask'> = ({ taskId }, scope) => {
  const task = findTask(scope.state.ledger.tasks, taskId);
  return scope.commit(task.status === 'running' ? endTask(scope.state, task, 'cancelled') : [], null);
};

/** Ends all tasks. A subagent is shut down rather than aborted, because only that waits for its processes to end. */
export function shutDownTasks(state: ISessionState): TEntryDraft[] {
  return endBackgroundWork(state).map((draft) =>
    draft.type === 'outbox_added' && draft.item.operation === 'abort'
      ? { ...draft, item: { ...draft.item, operation: 'shutdown', args: {} } }
      : draft,
  );
}

async function sendTurn(
  scope: IChangeScope<{ turnId: string }>,
  to: string,
  input: string,
): Promise<{ turnId: string }> {
  const { store, createId } = scope.runtime.environment;
  const { header } = scope.state;
  if (to === header.sessionId) throw createError('invalid_argument', 'A session cannot be its own peer. Use submit.');

  const target = await store.load(to);
  if (target.status === 'missing' || (target.status === 'valid' && target.record.header.owner !== header.owner)) {
    throw loadFailureError(to, { status: 'missing' });
  }
  // Staff reach no further through a session than they do themselves.
  const { caller } = scope;
  if (target.status === 'valid') {
    assertReaches(caller, target.record.header);
    const asking = assertCan(scope.runtime.environment.access, {
      caller,
      operation: 'submit',
      args: { input },
      header: target.record.header,
    });
    if (asking) scope.stepAside();
    await asking;
  } else if (principalOf(caller) !== undefined) {
    throw loadFailureError(to, caller?.principal === header.owner ? target : { status: 'missing' });
  }

  const turnId = `${header.sessionId}:${createId()}`;
  const { principal } = scope.sender;
  // A caller's message is an origin of its own in the session that gets it.
  const origin =
    scope.origin ?? (principal === undefined ? undefined : { sessionId: to, id: turnId, ...identityOf(scope.sender) });
  return scope.commit([{ type: 'outbox_added', item: peerItem(scope.state, { to, turnId, input, origin }) }], {
    turnId,
  });
}

export const sendToPeer: TChange<'sendToPeer'> = ({ sessionId, input }, scope) => sendTurn(scope, sessionId, input);

export const notifyParent: TChange<'notifyParent'> = ({ input }, scope) => {
  const { sessionId, parentSessionId } = scope.state.header;
  if (parentSessionId !== undefined) return sendTurn(scope, parentSessionId, input);
  throw createError(
    'wrong_state',
    `Session "${sessionId}" has no parent. Give it a parentSessionId when you create it.`,
  );
};
