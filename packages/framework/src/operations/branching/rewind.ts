import { type IRewind, readValue } from '@holdfast/interface/session';
import { hooksOf } from '../../runtime/hooks.js';
import { replaceConversation } from '../conversation/replace-history.js';
import type { TChange } from '../operation.js';
import { assertIdle, assertNotPaused } from '../preconditions.js';
import { stateAt } from './checkpoints.js';

export const rewind: TChange<'rewind'> = async ({ checkpointId, restoreFiles = false }, scope) => {
  const { runtime } = scope;
  assertNotPaused(runtime);
  assertIdle(scope.state, 'rewind');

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
};
