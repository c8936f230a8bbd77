import type { TEntryDraft } from '../log/entries.js';
import { type ITurn, turnSchema } from '../log/turns.js';
import type { ISessionState } from '../state/state.js';
import { cancelTasks } from './end-task.js';
import { cancelCompaction, cancelTurns } from './end-turn.js';
import { inSequence } from './sequence.js';

/**
 * Adds to an abort's entries all that keeps another turn from starting after it. An abort queues the steering that the
 * model has not seen, so that is withdrawn too. A task that waits for no time would queue another at once, so it ends.
 */
export function withdrawAfter(
  state: ISessionState,
  abort: TEntryDraft[],
): { drafts: TEntryDraft[]; withdrawn: ITurn[] } {
  const waiting = [...state.ledger.queue, ...abort.filter((draft) => draft.type === 'turn_queued')];
  const withdrawn = waiting.map((turn) => turnSchema.parse(turn));

  const drafts = inSequence(
    () => abort,
    () => cancelTurns(withdrawn),
    cancelCompaction,
    (current) => cancelTasks(current, (task) => task.kind === 'scheduled' && task.nextAt === null),
  )(state);

  return { drafts, withdrawn };
}
