import { callSafely } from '@holdfast/interface/host';
import type { IExtension, ISessionView, TReportError, TSessionEvent } from '@holdfast/interface/session';
import type { IAppOptions } from '../../kernel/options.js';

/** A turn's or a tick's event, or the state after a stored change. */
export type TDevToolsEvent =
  | { type: 'turn'; sessionId: string; event: Extract<TSessionEvent, { type: `turn_${string}` }> }
  | { type: 'tick'; sessionId: string; event: Extract<TSessionEvent, { type: `tick_${string}` }> }
  | { type: 'state'; sessionId: string; state: ISessionView };

/** One place to watch all of an app's sessions that have `devTools` on. */
export interface IDevToolsEmitter {
  /** Gets every event, until the returned function is called. A listener that throws is reported. */
  subscribe(listener: (event: TDevToolsEvent) => unknown): () => void;
}

function isOfKind<TKind extends string>(
  event: TSessionEvent,
  kind: TKind,
): event is Extract<TSessionEvent, { type: `${TKind}_${string}` }> {
  return event.type.startsWith(`${kind}_`);
}

/** Feeds an app's emitter from the entries that its sessions store. */
export class DevTools {
  readonly #subscriptions = new Set<{ listener(event: TDevToolsEvent): unknown }>();
  readonly #loaded = new Map<string, () => ISessionView>();
  readonly #choices = new Map<string, boolean>();

  readonly emitter: IDevToolsEmitter = {
    subscribe: (listener) => {
      const subscription = { listener };
      this.#subscriptions.add(subscription);
      return () => void this.#subscriptions.delete(subscription);
    },
  };

  constructor(
    private readonly isOnByDefault: boolean,
    private readonly report: TReportError,
  ) {}

  /** Opens a session with this choice, which holds from its first event for as long as it stays loaded. */
  async openWith<TOpened>(sessionId: string, isOn: boolean, open: () => Promise<TOpened>): Promise<TOpened> {
    this.#choices.set(sessionId, isOn);

    try {
      return await open();
    } finally {
      if (!this.#loaded.has(sessionId)) this.#choices.delete(sessionId);
    }
  }

  /** An app's options, with the extension that gives the emitter each session's state. */
  addTo(options: IAppOptions): IAppOptions {
    const extension: IExtension = {
      name: 'holdfast-dev-tools',
      hooks: {
        onOpen: ({ sessionId, getState }) => void this.#loaded.set(sessionId, getState),
        onClose: (_reason, { sessionId }) => {
          this.#loaded.delete(sessionId);
          this.#choices.delete(sessionId);
        },
      },
    };

    return { ...options, extensions: [extension, ...(options.extensions ?? [])] };
  }

  readonly see = (event: TSessionEvent, sessionId: string): void => {
    const isOn = this.#choices.get(sessionId) ?? this.isOnByDefault;
    if (!isOn || this.#subscriptions.size === 0 || !('seq' in event)) return;

    const { seq } = event;
    if (isOfKind(event, 'turn')) this.#emit({ type: 'turn', sessionId, event });
    if (isOfKind(event, 'tick')) this.#emit({ type: 'tick', sessionId, event });

    // A state that is ahead of this event is not stored yet, and goes out with a later one.
    const state = this.#loaded.get(sessionId)?.();
    if (state?.seq === seq) this.#emit({ type: 'state', sessionId, state });
  };

  #emit(event: TDevToolsEvent): void {
    for (const { listener } of [...this.#subscriptions]) callSafely(this.report, listener, event);
  }
}
