import { createError } from '../../base/errors.js';
import type { TOperationArgs } from '../../session/contract/operations.js';
import type { IConversation } from '../../session/log/branch.js';
import type { TEntryDraft, TEntryOf } from '../../session/log/entries.js';
import type { TMessage } from '../../session/log/messages.js';
import { isIdle } from '../../session/plan/overlap.js';
import type { SessionLog } from './session-log.js';

/** The entry that puts another conversation in the place of the present one. */
export function replaceConversation(
  kind: TEntryOf<'branch_event'>['kind'],
  conversation: IConversation,
  from?: string,
): TEntryDraft {
  return { type: 'branch_event', kind, checkpointId: crypto.randomUUID(), from, conversation };
}

function assertIdle({ state }: SessionLog): void {
  if (!isIdle(state)) throw createError('session_busy', 'A turn is under way. Wait for it.');
}

function assertLoadable(messages: readonly TMessage[], { blobs }: SessionLog): void {
  if (new Set(messages.map(({ id }) => id)).size < messages.length) {
    throw createError('invalid_argument', 'Two messages have the same id. Give each its own.');
  }

  for (const { content } of messages) {
    if (content.every((part) => part.type !== 'file' || blobs.has(part.hash))) continue;
    throw createError('invalid_argument', 'A message refers to a file that is missing. Pass it in attachments.');
  }
}

/** Empties an idle session's conversation. */
export function clearHistory(_args: unknown, log: SessionLog): TEntryDraft[] {
  assertIdle(log);
  return [replaceConversation('clear', { messages: [], values: log.state.branch.values })];
}

/** Gives an idle, empty session a conversation. */
export async function loadHistory(args: TOperationArgs<'loadHistory'>, log: SessionLog): Promise<null> {
  const { messages, summary, attachments = [] } = args;
  for (const file of attachments) await log.addFile(file);

  const { branch } = log.state;
  assertLoadable(messages, log);
  assertIdle(log);
  if (branch.messages.length > 0 || branch.summary !== undefined) {
    throw createError('wrong_state', 'The session already has a conversation. Use clearHistory first.');
  }

  log.append([replaceConversation('load', { summary, messages, values: branch.values })]);
  return null;
}
