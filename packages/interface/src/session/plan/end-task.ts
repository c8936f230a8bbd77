import type { TBackgroundTask, TTaskStatus } from '../../execution/tasks.js';
import type { TEntryDraft } from '../log/entries.js';
import type { ISessionState } from '../state/state.js';
import { closePrompt } from './end-call.js';

/** The one way in which a task ends. The prompts that it relayed close, and a subagent that is cancelled is told so. */
export function endTask(
  { ledger }: ISessionState,
  task: TBackgroundTask,
  status: Exclude<TTaskStatus, 'running'>,
  result?: string,
): TEntryDraft[] {
  const { taskId } = task;
  const drafts: TEntryDraft[] = [
    ...ledger.prompts.filter((prompt) => prompt.from?.taskId === taskId).map(closePrompt),
    { type: 'task_end', taskId, status, result },
  ];

  if (task.kind === 'agent' && status === 'cancelled') {
    const item = { itemId: `${taskId}.abort`, to: task.sessionId, operation: 'abort', args: { turnId: taskId } };
    drafts.push({ type: 'outbox_added', item });
  }
  return drafts;
}

/** The tasks that have not ended. */
export function runningTasks({ ledger }: ISessionState): TBackgroundTask[] {
  return ledger.tasks.filter((task) => task.status === 'running');
}

/** Cancels the running tasks, or those of them that match. */
export function cancelTasks(
  state: ISessionState,
  matches: (task: TBackgroundTask) => boolean = () => true,
): TEntryDraft[] {
  return runningTasks(state)
    .filter(matches)
    .flatMap((task) => endTask(state, task, 'cancelled'));
}
