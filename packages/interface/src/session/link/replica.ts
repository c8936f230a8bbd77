import { createError, fromErrorData } from '../../base/errors.js';
import { eventOf } from '../contract/events.js';
import { READS } from '../contract/reads.js';
import type { ISessionLink, TSessionUpdate } from '../ports/link.js';
import type { ISessionState } from '../state/state.js';
import { applyUpdate, unseenPart } from './apply-update.js';
import { createListeners, type IListeners, type TReportError } from './listeners.js';
import { createTurnHandles, type ITurnHandles } from './turn-handles.js';

/** One handle's copy of a session, which a link keeps up to date. */
export interface IReplica {
  getState(): ISessionState;
  listeners: IListeners;
  handles: ITurnHandles;
  /** Stops following, and rejects the turn handles that still wait. */
  stop(): void;
}

/** Watches a link, and turns its updates into state, events and outcomes. */
export async function followLink(link: ISessionLink, report: TReportError): Promise<IReplica> {
  let current: ISessionState | undefined;

  function getState(): ISessionState {
    if (current) return current;
    throw createError(
      'internal',
      `The link to session "${link.sessionId}" sent no state. A watch must start with one.`,
    );
  }

  const listeners = createListeners(() => READS.getOpenPrompts(getState()), report);
  const handles = createTurnHandles(link, getState);

  function receive(update: TSessionUpdate, shared?: ISessionState): void {
    const before = update.type === 'state' ? update.state : getState();
    current = shared ?? applyUpdate(before, update);

    switch (update.type) {
      case 'live': {
        const event = unseenPart(before, update.event);
        if (event) listeners.emit(event);
        return;
      }
      case 'commit':
        for (const entry of update.entries) {
          listeners.emit(eventOf(entry));
          handles.see(entry);
        }
        listeners.showPrompts();
        return;
      case 'state':
        handles.resync();
        listeners.showPrompts();
        return;
      case 'closed':
        handles.fail(fromErrorData(update.error));
        return;
    }
  }

  const unwatch = await link.watch(receive);

  return {
    getState,
    listeners,
    handles,
    stop(): void {
      unwatch();
      listeners.clear();
      const message = `This handle on session "${link.sessionId}" was released. Open it again and use getTurn.`;
      handles.fail(createError('session_closed', message));
    },
  };
}
