import type { z } from 'zod';
import { createError, describeIssues } from '../../base/errors.js';
import { isRecord } from '../../base/json.js';
import { quickParse } from '../../base/quick-parse.js';
import { type ICommit, loadFailureError } from '../ports/store.js';
import { entrySchema, type TEntry } from './entries.js';
import { FORMAT_VERSION } from './header.js';
import type { TMessage } from './messages.js';

/** The key of the commit in which a turn started. */
export function turnStartKey(turnId: string): string {
  return `start:${turnId}`;
}

/** The key of the commit that holds a turn's outcome. */
export function turnEndKey(turnId: string): string {
  return `end:${turnId}`;
}

/** The key of the commit in which a task started. */
export function taskKey(taskId: string): string {
  return `task:${taskId}`;
}

/** The key of the commit in which a long operation ended. */
export function operationEndKey(operationId: string): string {
  return `operation:${operationId}`;
}

/** The key of the commit in which a signal came. */
export function signalKey(signalId: string): string {
  return `signal:${signalId}`;
}

/** The result under a signal's key once it has turned out not to fit, so that a corrected one may have the same id. */
export const UNFIT_SIGNAL = 'unfit';

/** The keys by which the commit that holds these entries must be found. */
export function keysOf(entries: readonly TEntry[]): { key: string; result?: string }[] {
  return entries.flatMap((entry) => {
    if (entry.type === 'signal_refused' && !entry.isLate)
      return [{ key: signalKey(entry.signalId), result: UNFIT_SIGNAL }];
    if (entry.type === 'task_start') return [{ key: taskKey(entry.task.taskId) }];
    if (entry.type === 'operation_end') return [{ key: operationEndKey(entry.operationId) }];
    if (entry.type === 'signal_received') return [{ key: signalKey(entry.signalId) }];
    if (entry.type === 'turn_start') return [{ key: turnStartKey(entry.turnId) }];
    return entry.type === 'turn_end' ? [{ key: turnEndKey(entry.turnId) }] : [];
  });
}

/** The message that an entry adds to the conversation, if it adds one. */
export function messageAddedBy(entry: TEntry): TMessage | undefined {
  const addsMessage = entry.type === 'user_message' || entry.type === 'agent_message' || entry.type === 'tool_end';
  return addsMessage ? entry.message : undefined;
}

const entrySchemas = new Map<unknown, z.ZodType<TEntry>>(
  entrySchema.options.map((option) => [option.shape.type.value, option]),
);

/** The part of `entrySchema` that applies to a value, so that only the common kinds of entry get compiled. */
export function entrySchemaFor(value: unknown): z.ZodType<TEntry> {
  return (isRecord(value) && entrySchemas.get(value.type)) || entrySchema;
}

/** An entry of an unknown type or format, or with an unknown setting, is no damage, and a repair must not drop it. */
function isFromNewerVersion(entry: unknown, error: z.ZodError | undefined): entry is { type: string } {
  if (!isRecord(entry) || typeof entry.type !== 'string') return false;
  if (entry.type === 'format_change') return Number(entry.formatVersion) > FORMAT_VERSION;

  return !entrySchemas.has(entry.type) || error?.issues.every(({ code }) => code === 'unrecognized_keys') === true;
}

/** Validates a stored commit's entries. Throws `session_corrupt`, or `session_unsupported` for a newer kind. */
export function entriesOf(sessionId: string, commit: ICommit): TEntry[] {
  return commit.entries.map((stored, index) => {
    const seq = commit.seq + index;
    const parsed = quickParse(entrySchemaFor(stored), stored);
    if (parsed.success && parsed.data.seq === seq) return parsed.data;

    if (isFromNewerVersion(stored, parsed.error)) {
      const message = `Session "${sessionId}" has a "${stored.type}" entry from a newer version. Upgrade Holdfast.`;
      throw createError('session_unsupported', message);
    }

    const problem = parsed.success ? 'the entry is out of order' : describeIssues(parsed.error);
    throw loadFailureError(sessionId, { status: 'corrupt', location: `entry ${seq}`, problem });
  });
}
