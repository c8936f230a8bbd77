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
  /** Resolves as soon as a state gives something other than `undefined`. Rejects if the link closes first. */
  waitFor<TValue>(find: (state: ISessionState) => TValue | undefined): Promise<TValue>;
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

  const waiters = new Set<{ check(): void; reject(error: Error): void }>();
  let failure: Error | undefined;

  function waitFor<TValue>(find: (state: ISessionState) => TValue | undefined): Promise<TValue> {
    return new Promise((resolve, reject) => {
      const waiter = { check, reject };

      function check(): void {
        const found = find(getState());
        if (found === undefined) return;
        waiters.delete(waiter);
        resolve(found);
      }

      waiters.add(waiter);
      check();
      if (failure) fail(failure);
    });
  }

  function fail(error: Error): void {
    failure ??= error;
    handles.fail(error);
    for (const { reject } of waiters) reject(error);
    waiters.clear();
  }

  function receive(update: TSessionUpdate, shared?: ISessionState): void {
    const before = update.type === 'state' ? update.state : getState();
    current = shared ?? applyUpdate(before, update);

    if (update.type !== 'live') for (const { check } of waiters) check();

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
        listeners.emit({ type: 'resync' });
        listeners.showPrompts();
        return;
      case 'closed':
        fail(fromErrorData(update.error));
        listeners.emit(update);
        return;
    }
  }

  const unwatch = await link.watch(receive);

  // Nobody could have heard of a closing this early, so the opening fails instead.
  if (failure) throw failure;

  return {
    getState,
    listeners,
    handles,
    waitFor,
    stop(): void {
      unwatch();
      listeners.clear();
      const message = `This handle on session "${link.sessionId}" was released. Open it again and use getTurn.`;
      fail(createError('session_closed', message));
    },
  };
}
