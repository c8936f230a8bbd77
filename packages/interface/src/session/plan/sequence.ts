import { stampEntries, type TEntryDraft } from '../log/entries.js';
import { fold } from '../state/fold.js';
import type { ISessionState } from '../state/state.js';

/** Decides entries from a state, and does nothing else. */
export type TDecision = (state: ISessionState) => TEntryDraft[];

/** One decision made of several, each of which sees the state that those before it lead to. */
export function inSequence(...decisions: TDecision[]): TDecision {
  return (start) => {
    let state = start;

    return decisions.flatMap((decide) => {
      const drafts = decide(state);
      state = fold(state, stampEntries(drafts, state.seq, 0));
      return drafts;
    });
  };
}
