import { cancelCompaction, cancelTasks, cancelTurns, inSequence } from '@holdfast/interface/session';
import type { TChange } from '../operation.js';
import { abortRunningTurn, notifyAbort } from '../turns/control.js';

export const rename: TChange<'rename'> = ({ name }, scope) => scope.commit([{ type: 'info_change', name }], null);

export const setCwd: TChange<'setCwd'> = async ({ cwd }, scope) => {
  const { runtime } = scope;
  const before = scope.state.info.cwd;
  await scope.begin([{ type: 'info_change', cwd }]);

  try {
    if (!runtime.isPaused) await runtime.refreshSetup();
  } catch (error) {
    // Left in a folder where its extensions cannot be set up, the session could not be opened again.
    runtime.journal.stage([{ type: 'info_change', cwd: before ?? null }]);
    throw error;
  }
  return scope.commit([], null);
};

export const shutdown: TChange<'shutdown'> = async (_args, scope) => {
  const { runtime, state } = scope;
  const stopEverything = inSequence(
    (current) => abortRunningTurn(runtime, current),
    cancelCompaction,
    (current) => cancelTasks(current),
    ({ ledger }) =>
      ledger.tasks.some((task) => task.isUnreported)
        ? [{ type: 'tasks_reported', taskIds: ledger.tasks.map((task) => task.taskId) }]
        : [],
    (current) => cancelTurns(current.ledger.queue),
  );

  const stored = scope.commit(stopEverything(state), null);
  notifyAbort(runtime, state);
  await Promise.all([stored, runtime.shutDown()]);
  return null;
};
