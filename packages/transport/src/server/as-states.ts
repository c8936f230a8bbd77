import { applyUpdate } from '@holdfast/interface/host';
import type { ISessionState } from '@holdfast/interface/log';
import type { TSessionUpdate, TUpdateListener } from '@holdfast/interface/session';

/** Passes updates on with the whole state in place of each commit. */
export function asStates(deliver: (update: TSessionUpdate) => void, start: ISessionState): TUpdateListener {
  let state = start;

  return (update, shared) => {
    state = shared ?? applyUpdate(state, update);
    deliver(update.type === 'commit' ? { type: 'state', state, cursor: update.cursor } : update);
  };
}
