import { type IRewind, readValue, type TOperationArgs, type TOperationResult } from '@holdfast/interface/session';
import { hooksOf } from '../../runtime/hooks.js';
import { replaceConversation } from '../conversation/replace-history.js';
import type { IChangeScope, TChange } from '../operation.js';
import { assertIdle, assertNotPaused } from '../preconditions.js';
import { stateAt } from './checkpoints.js';

type TRewindResult = TOperationResult<'rewind'>;

async function goBack(
  { checkpointId, restoreFiles = false }: TOperationArgs<'rewind'>,
  scope: IChangeScope<TRewindResult>,
): Promise<TRewindResult> {
  const { runtime } = scope;
  await runtime.journal.flush();
  const { branch } = await stateAt({ store: runtime.environment.store, state: runtime.feed.state }, checkpointId);

  const notes: string[] = [];
  const target: IRewind = {
    checkpointId,
    restoreFiles,
    getValue: (value) => readValue({ ...scope.state, branch }, value),
  };
  for (const callHook of hooksOf(runtime, 'onRewind')) {
    notes.push(...((await callHook((hook, context) => hook(target, context)))?.notes ?? []));
  }

  return scope.commit([replaceConversation(runtime, 'rewind', branch, checkpointId)], { notes });
}

export const rewind: TChange<'rewind'> = (args, scope) => {
  assertNotPaused(scope.runtime);
  assertIdle(scope.state, 'rewind');

  // A schedule needs no operation to start a turn, and checking again afterwards would be too late for restored files.
  return scope.runtime.holdTurnsDuring(() => goBack(args, scope));
};
