import { createError, type IHoldfastError } from '../base/errors.js';
import type { ITaskGroup, TBackgroundTask } from './tasks.js';

/** Which tasks to wait for: those named, those of a group, or else all the agents and processes that are running. */
export interface ITaskSelection {
  taskIds?: readonly string[];
  group?: string;
  /** It is `all` unless given. */
  mode?: ITaskGroup['mode'];
}

/** The error for an id that no task has. */
export function taskNotFound(taskId: string): IHoldfastError {
  return createError('task_not_found', `There is no task "${taskId}". List the tasks to find its id.`);
}

/** Throws `task_not_found` unless one of the tasks has this id. */
export function findTask(tasks: readonly TBackgroundTask[], taskId: string): TBackgroundTask {
  const task = tasks.find((candidate) => candidate.taskId === taskId);
  if (!task) throw taskNotFound(taskId);
  return task;
}

/** The running task that has this id. Throws `task_not_found`, or `wrong_state` for one that has ended. */
export function findRunningTask(tasks: readonly TBackgroundTask[], taskId: string): TBackgroundTask {
  const task = findTask(tasks, taskId);
  if (task.status === 'running') return task;

  throw createError('wrong_state', `Task "${taskId}" is no longer running: it is ${task.status}.`);
}

/** The tasks that a selection means now. Throws `task_not_found` for an unknown id or group. */
export function selectTasks(
  tasks: readonly TBackgroundTask[],
  { taskIds, group, mode = 'all' }: ITaskSelection,
): ITaskGroup {
  if (taskIds) return { taskIds: taskIds.map((taskId) => findTask(tasks, taskId).taskId), mode };

  const isUnderWay = (task: TBackgroundTask): boolean =>
    task.status === 'running' && (task.kind === 'agent' || (task.kind === 'process' && !task.isAdopted));
  const selected = tasks.filter((task) => (group === undefined ? isUnderWay(task) : task.group === group));
  if (group !== undefined && selected.length === 0)
    throw createError('task_not_found', `No task is in the group "${group}".`);

  return { taskIds: selected.map((task) => task.taskId), mode };
}

/** Those of a group's tasks that have ended, once the wait for it is over. */
export function endedTasks(
  tasks: readonly TBackgroundTask[],
  { taskIds, mode }: ITaskGroup,
): TBackgroundTask[] | undefined {
  const members = tasks.filter((task) => taskIds.includes(task.taskId));
  const runningCount = members.filter((task) => task.status === 'running').length;

  const isOver = runningCount === 0 || (mode === 'any' && runningCount < taskIds.length);
  return isOver ? members.filter((task) => task.status !== 'running') : undefined;
}
