/**
 * Background work: subagents, processes, schedules and loops.
 * @module execution
 */

export type { IAgentDefinition } from './agents.js';
export { describeTask } from './describe-task.js';
export {
  agentInfoSchema,
  type IAgentInfo,
  type IAgentTask,
  type ILoopSpec,
  type IProcessTask,
  type ISessionLoopState,
  type ITaskGroup,
  type ITaskLogPage,
  scheduleSchema,
  type TBackgroundTask,
  type TSchedule,
  type TTaskSpec,
  type TTaskStatus,
} from './tasks.js';
export type { ITaskSelection } from './waiting.js';
export { findRunningTask, selectTasks } from './waiting.js';
