import { EventEmitter } from 'eventemitter3';
import { freezeEvent, type TSessionEvent } from '../contract/events.js';
import type { ISessionEvents } from '../contract/slices.js';
import type { TPrompt } from '../state/state.js';

const EVERY_EVENT = Symbol('every event');
const PROMPTS_CHANGED = Symbol('prompts changed');

/** Gets a failure that has no caller to be thrown to. */
export type TReportError = (error: unknown) => void;

function reportSafely(report: TReportError, error: unknown): void {
  try {
    report(error);
  } catch (failure) {
    console.error('Holdfast could not report an error:', error, failure);
  }
}

/** Calls someone else's code, and reports it if that throws or rejects. */
export function callSafely<TArgs extends unknown[]>(
  report: TReportError,
  callback: ((...args: TArgs) => unknown) | undefined,
  ...args: TArgs
): void {
  try {
    const result = callback?.(...args);
    if (result instanceof Promise) result.catch((error: unknown) => reportSafely(report, error));
  } catch (error) {
    reportSafely(report, error);
  }
}

/** The listeners of one handle. */
export interface IListeners {
  slice: ISessionEvents;
  emit(event: TSessionEvent): void;
  /** Tells prompt listeners of the open prompts that they have not had. */
  showPrompts(): void;
  clear(): void;
}

/** Keeps listeners apart, so that one which throws is reported and the rest still run. */
export function createListeners(getOpenPrompts: () => readonly TPrompt[], report: TReportError): IListeners {
  const emitter = new EventEmitter();

  function notify(name: string | symbol, event?: TSessionEvent): void {
    if (emitter.listenerCount(name) === 0) return;

    if (event) freezeEvent(event);
    for (const listener of emitter.listeners(name)) callSafely(report, listener, event);
  }

  function listen(name: symbol, listener: (event: TSessionEvent) => unknown): () => void {
    // Wrapped, so that ending one subscription leaves another with the same function alone.
    const own = (event: TSessionEvent): unknown => listener(event);
    emitter.on(name, own);
    return () => void emitter.off(name, own);
  }

  function onPrompt(listener: (prompt: TPrompt) => unknown): () => void {
    let shown = new Set<string>();

    function showNew(): void {
      const open = getOpenPrompts();
      const unseen = open.filter((prompt) => !shown.has(prompt.promptId));
      shown = new Set(open.map((prompt) => prompt.promptId));
      for (const prompt of unseen) callSafely(report, listener, prompt);
    }

    const stop = listen(PROMPTS_CHANGED, showNew);
    showNew();
    return stop;
  }

  return {
    slice: {
      on(name, listener): () => void {
        // The emitter tells two registrations of one function apart by this.
        const registration = {};
        emitter.on(name, listener, registration);
        return () => void emitter.off(name, listener, registration);
      },
      off: (name, listener) => void emitter.off(name, listener),
      subscribe: (listener) => listen(EVERY_EVENT, listener),
      onPrompt,
    },

    emit(event): void {
      notify(event.type, event);
      notify(EVERY_EVENT, event);
    },

    showPrompts: () => notify(PROMPTS_CHANGED),
    clear: () => void emitter.removeAllListeners(),
  };
}
