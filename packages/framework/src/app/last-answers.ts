import { cancelTasks, cancelTurns, endTurn, inSequence } from '@holdfast/interface/internal';
import { type IOutboxItem, type ISessionState, restoreSession } from '@holdfast/interface/log';
import { type IInteractiveSessionStore, isHoldfastError } from '@holdfast/interface/session';
import { isAnswer, isStop } from '../steps/peers/reach.js';

function answersOwed(state: ISessionState): IOutboxItem[] {
  const { turn, outbox } = state.ledger;
  const error = { code: 'session_not_found', message: `Session "${state.header.sessionId}" was deleted.` };
  const drafts = inSequence(
    () => (turn ? endTurn(state, turn, { result: { error } }) : []),
    (current) => cancelTurns(current.ledger.queue),
    (current) => cancelTasks(current),
  )(state);

  const items = [...outbox, ...drafts.flatMap((draft) => (draft.type === 'outbox_added' ? [draft.item] : []))];
  return items.filter((item) => isAnswer(item.operation) || isStop(item.operation));
}

/** What a session that is about to be deleted leaves unfinished with others. */
export interface ILastAnswers {
  owner: string;
  /** What it must still tell them, so that none is left waiting or working for it. */
  items: IOutboxItem[];
  /** Subagents whose sessions may be in the making. */
  startingIds: string[];
}

/** Reads them from the store. A session that cannot be read has none. */
export async function readLastAnswers(store: IInteractiveSessionStore, sessionId: string): Promise<ILastAnswers> {
  const none = { owner: '', items: [], startingIds: [] };

  try {
    const outcome = await store.load(sessionId);
    if (outcome.status !== 'valid') return none;

    const { state } = await restoreSession(store, outcome.record);
    return {
      owner: state.header.owner,
      items: answersOwed(state),
      startingIds: state.ledger.outbox.filter((item) => item.create).map((item) => item.to),
    };
  } catch (error) {
    // A session that cannot be read can still be deleted.
    if (isHoldfastError(error, 'session_corrupt', 'session_unsupported')) return none;
    throw error;
  }
}
