import type { TEntry } from '@holdfast/interface/log';
import { isWritten } from '@holdfast/interface/log';
import type { IAttachment, IInteractiveSession } from '@holdfast/interface/session';
import type { TStoredMessage } from '../../chat/unseen-messages.js';
import { readTail } from '../../terminal/history.js';
import type { Composer } from '../editor/composer.js';

/** What putting text back into the editor needs of a chat. */
export interface IWriter {
  readonly session: IInteractiveSession;
  readonly composer: Composer;
  attempt(work: () => Promise<unknown>): void;
}

/** Whatever goes wrong, the text and its files go back into the editor. */
export function keepingText(
  chat: IWriter,
  text: string,
  work: () => Promise<unknown>,
  files: IAttachment[] = [],
): void {
  chat.attempt(async () => {
    try {
      await work();
    } catch (error) {
      chat.composer.restore(text, files);
      throw error;
    }
  });
}

/** Puts stored messages back into the editor, with their files. */
export async function putBack({ session, composer }: IWriter, messages: readonly TStoredMessage[]): Promise<void> {
  for (const { input } of messages.toReversed()) composer.restore(input);

  for (const { hash, name, mediaType } of messages.flatMap(({ attachments = [] }) => attachments))
    composer.files.push({ name, mediaType, data: await session.readBlob(hash) });
}

/** Puts back what a person wrote for a turn, if that is what the id is of. */
export async function putBackTurn(chat: IWriter, turnId: string): Promise<void> {
  const { session } = chat;
  const isStart = (entry: TEntry): boolean =>
    (entry.type === 'turn_queued' && entry.turnId === turnId) ||
    (entry.type === 'branch_event' && entry.checkpointId === turnId);
  const entries = await readTail(session, session.getState().seq, (read) => read.some(isStart));

  const queued = entries.find(isStart);
  if (queued?.type !== 'turn_queued' || !isWritten(queued)) return;

  const edits = entries.flatMap((entry) => (entry.type === 'turn_updated' && entry.turnId === turnId ? [entry] : []));
  await putBack(chat, [{ ...queued, input: edits.at(-1)?.input ?? queued.input }]);
}
