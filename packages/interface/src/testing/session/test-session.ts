import { eventOf, liveEventSchema, type TLiveEvent } from '../../session/contract/events.js';
import { bindReads, selectValue } from '../../session/contract/reads.js';
import { type IInteractiveSession, SESSION_CAPABILITY_MEMBER_KEYS } from '../../session/contract/session.js';
import type { IValueDefinition } from '../../session/contract/values.js';
import { applyUpdate } from '../../session/link/apply-update.js';
import { createListeners } from '../../session/link/listeners.js';
import { sessionFromLink } from '../../session/link/session-from-link.js';
import { stampEntries, type TEntryDraft } from '../../session/log/entries.js';
import { APP_PRINCIPAL, FORMAT_VERSION } from '../../session/log/header.js';
import { fold } from '../../session/state/fold.js';
import { initialState } from '../../session/state/state.js';
import { createInertLink } from './inert-link.js';

/** A session whose operations do nothing, and whose events come from the test. */
export interface ITestInteractiveSession extends IInteractiveSession {
  /** Gives listeners an event, and the reads show its effect. An entry gets its `seq` here. */
  emit(event: TEntryDraft | TLiveEvent): void;
}

function isLive(event: TEntryDraft | TLiveEvent): event is TLiveEvent {
  return liveEventSchema.options.some((option) => option.shape.type.value === event.type);
}

/** Every member, as a call of the same member on a session that is still to come. */
function forwardTo(pending: Promise<IInteractiveSession>): IInteractiveSession {
  const forwarders = Object.values(SESSION_CAPABILITY_MEMBER_KEYS)
    .flat()
    .map((name) => [name, async (...args: unknown[]) => Reflect.apply((await pending)[name], undefined, args)]);

  return Object.fromEntries(forwarders);
}

/** Makes a whole session with an id of its own. Each turn ends at once with an empty response. */
export function createTestInteractiveSession(overrides: Partial<IInteractiveSession> = {}): ITestInteractiveSession {
  const sessionId = overrides.getSessionId?.() ?? `test-${crypto.randomUUID()}`;
  let state = initialState({
    formatVersion: FORMAT_VERSION,
    sessionId,
    createdAt: 0,
    owner: APP_PRINCIPAL,
    metadata: {},
  });

  const listeners = createListeners(() => session.getOpenPrompts(), console.error);

  function emit(event: TEntryDraft | TLiveEvent): void {
    if (isLive(event)) {
      state = applyUpdate(state, { type: 'live', event });
      listeners.emit(event);
      return;
    }

    const entries = stampEntries([structuredClone(event)], state.seq, 0);
    state = fold(state, entries);
    for (const entry of entries) listeners.emit(eventOf(entry));
    listeners.showPrompts();
  }

  const session: ITestInteractiveSession = {
    ...forwardTo(sessionFromLink(createInertLink(state))),
    ...bindReads(() => state),
    ...listeners.slice,
    getValue: <TValue>(value: IValueDefinition<TValue> | string) => selectValue(state, value) as TValue,
    [Symbol.asyncDispose]: () => session.release(),
    emit,
    ...overrides,
  };

  return session;
}
