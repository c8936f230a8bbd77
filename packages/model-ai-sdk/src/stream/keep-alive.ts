import type { TModelStreamPart } from '@holdfast/interface/model';
import { listenForComments } from './comments.js';

/** How long a server that sends no output is believed to be working. A proxy may send comments for a dead one. */
export const PATIENCE_MS = 30 * 60_000;

const PULSE_MS = 1000;

/** Beats for each comment on a reply's connection, and every second during the first `maxSilenceMs` of any silence. */
export class Pulse {
  readonly #timer: ReturnType<typeof setInterval> | undefined;
  #beat: ((nothing: undefined) => void) | undefined;
  #lastOutputAt = Date.now();
  #hasBegun = false;

  constructor(connection: AbortSignal, maxSilenceMs: number) {
    // A lone comment opens many streams. It must not swap the session's first-byte deadline for its shorter idle one.
    listenForComments(connection, () => {
      if (this.#hasBegun) this.#beatWithin(Math.max(PATIENCE_MS, maxSilenceMs));
      this.#hasBegun = true;
    });
    if (maxSilenceMs > 0) this.#timer = setInterval(() => this.#beatWithin(maxSilenceMs), PULSE_MS);
  }

  /** Gives what was waited for, or `undefined` if a beat comes first. */
  race<TValue extends object>(pending: Promise<TValue>): Promise<TValue | undefined> {
    return new Promise((resolve, reject) => {
      this.#beat = resolve;
      pending.then(resolve, reject);
    });
  }

  noteOutput({ type }: TModelStreamPart): void {
    this.#hasBegun ||= type !== 'warning';
    this.#lastOutputAt = Date.now();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #beatWithin(limitMs: number): void {
    if (Date.now() - this.#lastOutputAt < limitMs) this.#beat?.(undefined);
  }
}
