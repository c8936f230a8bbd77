import {
  applyUpdate,
  type ISessionState,
  type TSessionUpdate,
  type TUpdateListener,
} from '@holdfast/interface/session';

/** Passes updates on with the whole state in place of each commit. */
export function asStates(deliver: (update: TSessionUpdate) => void, start: ISessionState): TUpdateListener {
  let state = start;

  return (update, shared) => {
    state = shared ?? applyUpdate(state, update);
    deliver(update.type === 'commit' ? { type: 'state', state, cursor: update.cursor } : update);
  };
}
