import type { TBackgroundTask } from './tasks.js';

/** A task as the model is told of it. */
export function describeTask({ taskId, kind, description, status, result }: TBackgroundTask): string {
  return `Task ${taskId} (${kind}: ${description}): ${status}${result ? `\n${result}` : ''}`;
}
