import { describeStopReason, type TEntry } from '@holdfast/interface/log';
import type { IInteractiveSession } from '@holdfast/interface/session';

const MAX_ENTRIES = 2000;

/** Something about a turn that its messages do not show. */
export interface ITurnNote {
  text: string;
  isFailure?: boolean;
}

function notesOf(entry: TEntry): ITurnNote[] {
  if (entry.type === 'warning' && entry.turnId !== undefined) return [{ text: entry.message }];
  if (entry.type !== 'turn_end') return [];

  const { outcome } = entry;
  if (outcome.status === 'failed') return [{ text: outcome.error.message, isFailure: true }];

  const text = outcome.status === 'finished' ? describeStopReason(outcome.stopReason) : undefined;
  return text === undefined ? [] : [{ text }];
}

/** The warnings of the latest turn, and why it stopped early, as of now. What comes later has its events. */
export async function readLastTurnNotes(session: IInteractiveSession): Promise<ITurnNote[]> {
  let before: number | undefined = session.getState().seq + 1;
  let entries: TEntry[] = [];
  let start = -1;

  while (start < 0 && before !== undefined && entries.length < MAX_ENTRIES) {
    const page = await session.readHistory({ before });
    entries = [...page.entries, ...entries];
    start = entries.findLastIndex(({ type }) => type === 'turn_start' || type === 'branch_event');
    before = page.before;
  }
  return entries.slice(start + 1).flatMap(notesOf);
}
