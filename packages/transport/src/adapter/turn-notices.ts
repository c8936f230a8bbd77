import { describeStopReason } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import {
  type ITurnWarning,
  idSchema,
  isHoldfastError,
  type TMessage,
  type TTurnOutcome,
  type TTurnStatus,
} from '@holdfast/interface/session';

/** Each is a read of the log, so only so many turns are looked up for one conversation. */
const MAX_LOOK_UPS = 20;

const NOTICE_MARK = ':notice:';

/** Something that the sender of a turn must be told, on a surface that shows only a conversation. */
export interface INotice {
  /** The same each time that it is told. */
  id: string;
  text: string;
}

/** By the id of their turn. */
export type TNotices = ReadonlyMap<string, readonly INotice[]>;

/** Makes a notice. `key` tells it from the turn's others. */
export function createNotice(turnId: string, key: string | number, text: string): INotice {
  return { id: `${turnId}${NOTICE_MARK}${key}`, text };
}

/** Whether a message that a client posts back is a notice. */
export function isNoticeId(id: string): boolean {
  return id.includes(NOTICE_MARK);
}

/** The files that a turn left out. Its other warnings are for whoever runs the app. */
export function fileNotices(turnId: string, warnings: readonly ITurnWarning[] = []): INotice[] {
  return warnings
    .filter(({ code }) => code === 'file_left_out')
    .map(({ message }, index) => createNotice(turnId, index, message));
}

/** The files that a turn left out and, unless it completed, why it ended. */
export function outcomeNotices(turnId: string, outcome: TTurnOutcome): INotice[] {
  if (outcome.status === 'not_run') return [];
  if (outcome.status === 'failed') return [createNotice(turnId, 'end', outcome.error.message)];

  const reason = describeStopReason(outcome.stopReason);
  return [...fileNotices(turnId, outcome.warnings), ...(reason ? [createNotice(turnId, 'end', reason)] : [])];
}

function lastMessages(messages: readonly TMessage[]): Map<string, TMessage> {
  return new Map(messages.flatMap((message) => (message.turnId === undefined ? [] : [[message.turnId, message]])));
}

function isAnswer(message: TMessage): boolean {
  if (message.role !== 'assistant' || message.finishReason !== 'stop') return false;
  return textOf(message).trim() !== '' && message.content.every(({ type }) => type !== 'tool_call');
}

/** Looks up the notices of a conversation's latest turns that hold a file or end with no answer. */
export async function readNotices(
  messages: readonly TMessage[],
  getTurn: (turnId: string) => Promise<TTurnStatus>,
): Promise<TNotices> {
  const withFiles = lastMessages(messages.filter(({ content }) => content.some(({ type }) => type === 'file')));
  const doubtful = [...lastMessages(messages)].filter(([turnId, last]) => withFiles.has(turnId) || !isAnswer(last));
  const notices = new Map<string, INotice[]>();

  for (const [turnId] of doubtful.slice(-MAX_LOOK_UPS)) {
    if (!idSchema.safeParse(turnId).success) continue;

    try {
      const turn = await getTurn(turnId);
      if (turn.status === 'ended') notices.set(turnId, outcomeNotices(turnId, turn.outcome));
    } catch (error) {
      // A fork or an import has messages from turns that another session ran.
      if (!isHoldfastError(error, 'turn_not_found')) throw error;
    }
  }
  return notices;
}

/** A notice where a conversation is shown. */
export interface INoticeMessage extends INotice {
  role: 'notice';
  turnId: string;
}

/** Puts each turn's notices after its last message, or at the end if it has none. */
export function withNotices(messages: readonly TMessage[], notices: TNotices): (TMessage | INoticeMessage)[] {
  const last = lastMessages(messages);
  const noticesOf = (turnId: string): INoticeMessage[] =>
    (notices.get(turnId) ?? []).map((notice) => ({ ...notice, role: 'notice', turnId }));

  const placed = messages.flatMap((message) => {
    const { turnId } = message;
    return turnId !== undefined && last.get(turnId) === message ? [message, ...noticesOf(turnId)] : [message];
  });
  return [...placed, ...[...notices.keys()].filter((turnId) => !last.has(turnId)).flatMap(noticesOf)];
}
