import type { TOperationName } from '../../session/contract/operations.js';
import { listCheckpoints } from './checkpoints.js';
import { getRecording } from './get-recording.js';
import { getTurn } from './get-turn.js';
import type { TLogQuery } from './history.js';
import { readBlob, readHistory } from './read-history.js';
import { readBackgroundTaskLog } from './task-log.js';

/**
 * The operations that need only a store and a state, so that a host can answer them without running the session. The
 * host checks the arguments and the caller's access first.
 */
export const LOG_QUERIES = {
  getTurn,
  readHistory,
  readBlob,
  getRecording,
  listCheckpoints,
  readBackgroundTaskLog,
} satisfies { [TName in TOperationName]?: TLogQuery<TName> };
