import { describeStopReason, type TEntry } from '@holdfast/interface/log';
import type { TTurnOutcome } from '@holdfast/interface/session';
import type { ITurnNote } from '../messages/note.js';

/** What there is to say about turns that their messages do not show. */
export interface ITurnNotes {
  /** Those from before the latest turn started. Each goes under the messages of its own turn. */
  earlier: ITurnNote[];
  latest: ITurnNote[];
  /** What holds only until the model replies or the turn ends. */
  passing?: ITurnNote;
}

type TWording = Pick<ITurnNote, 'text' | 'tone'>;

function describeOutcome(outcome: TTurnOutcome): TWording | undefined {
  if (outcome.status === 'failed') return { text: outcome.error.message, tone: 'problem' };
  if (outcome.status !== 'finished') return undefined;

  if (outcome.stopReason === 'aborted') return { text: 'Stopped.', tone: 'muted' };

  const text = describeStopReason(outcome.stopReason);
  return text ? { text, tone: 'caution' } : undefined;
}

function describeLasting(entry: TEntry): TWording | undefined {
  if (entry.type === 'turn_end') return describeOutcome(entry.outcome);
  if (entry.type === 'compact_failed') return { text: entry.error.message, tone: 'problem' };
  return entry.type === 'warning' ? { text: entry.message, tone: 'caution' } : undefined;
}

function passingAfter(passing: ITurnNote | undefined, entry: TEntry): ITurnNote | undefined {
  const { seq } = entry;

  switch (entry.type) {
    case 'retry':
      return { seq, text: `Trying again: ${entry.error.message}`, tone: 'muted' };
    case 'turn_steered':
      return { seq, text: 'The model will see the steering message at its next step.', tone: 'muted' };
    case 'turn_end':
      return entry.outcome.status === 'not_run' ? passing : undefined;
    case 'agent_message':
    case 'steering_blocked':
      return undefined;
    default:
      return passing;
  }
}

/** The notes that some entries give. */
export function notesOf(entries: readonly TEntry[]): ITurnNotes {
  const notes: ITurnNotes = { earlier: [], latest: [] };

  for (const entry of entries) {
    if (entry.type === 'turn_start' || entry.type === 'branch_event') notes.earlier.push(...notes.latest.splice(0));

    const wording = describeLasting(entry);
    const turnId = 'turnId' in entry ? entry.turnId : undefined;
    if (wording) notes.latest.push({ ...wording, seq: entry.seq, turnId });

    notes.passing = passingAfter(notes.passing, entry);
  }
  return notes;
}
