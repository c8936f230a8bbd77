import { replaceConversation } from '@holdfast/interface/internal';
import { createError, type TMessage } from '@holdfast/interface/session';
import { readBlobsOf, toStoredFiles } from '../kernel/attachments.js';
import { assertIdle } from '../kernel/preconditions.js';
import type { TChange } from './operation.js';

function assertDistinctIds(messages: readonly TMessage[]): void {
  const seen = new Set<string>();

  for (const { id } of messages) {
    if (seen.has(id)) throw createError('invalid_argument', `Two messages have the id "${id}". Give each its own.`);
    seen.add(id);
  }
}

export const loadHistory: TChange<'loadHistory'> = async ({ messages, summary, attachments }, scope) => {
  const { runtime } = scope;
  assertDistinctIds(messages);

  const given = await toStoredFiles(attachments);
  const blobs = await readBlobsOf(messages, async (hash) => {
    const bytes =
      given.blobs.get(hash) ?? (await runtime.environment.store.getBlob(scope.state.header.sessionId, hash));
    if (bytes) return bytes;
    throw createError(
      'invalid_argument',
      `A message refers to the file ${hash}. Get it with readBlob, and pass it in attachments.`,
    );
  });

  const { branch } = scope.state;
  assertIdle(scope.state, 'load a history');
  if (branch.messages.length > 0 || branch.summary !== undefined) {
    throw createError(
      'wrong_state',
      'The session already has a conversation. Use clearHistory first, or a new session.',
    );
  }

  return scope.commit(
    [replaceConversation(runtime.environment.createId(), 'load', { summary, messages, values: branch.values })],
    null,
    {
      blobs,
    },
  );
};
