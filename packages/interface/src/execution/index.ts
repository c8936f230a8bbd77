/**
 * Background work: subagents, processes, schedules and loops.
 * @module execution
 */

export type { IAgentDefinition } from './agents.js';
export {
  agentInfoSchema,
  type IAgentInfo,
  type IAgentTask,
  type ILoopSpec,
  type IProcessTask,
  type ISessionLoopState,
  type ITaskGroup,
  type ITaskLogPage,
  type TBackgroundTask,
  type TSchedule,
  type TTaskSpec,
  type TTaskStatus,
} from './tasks.js';
export type { ITaskSelection } from './waiting.js';
