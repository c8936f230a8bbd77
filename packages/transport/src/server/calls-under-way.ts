import type { ICaller } from '@holdfast/interface/session';
import { transportError } from '../protocol/errors.js';
import type { ICallParams } from '../protocol/messages.js';
import { callerKey } from './caller-key.js';

type TPlace = Pick<ICallParams, 'sessionId' | 'requestId' | 'after'>;

/** Knows which calls the host has been given and has not answered, so that none overtakes the call it comes after. */
export class CallsUnderWay {
  /** A call and its repeat may be under way together. */
  readonly #counts = new Map<string, number>();

  /** Does the work at once, or refuses if the call that it comes after is not under way. */
  async run<TResult>(caller: ICaller | undefined, place: TPlace, work: () => Promise<TResult>): Promise<TResult> {
    const { sessionId, requestId, after } = place;
    const keyOf = (id: string | undefined): string => callerKey(caller, sessionId, id);

    if (after !== undefined && !this.#counts.has(keyOf(after))) {
      const message = `Request "${after}" is not under way. Repeat this one, without "after" once that has its answer.`;
      throw transportError('out_of_order', message);
    }

    this.#count(keyOf(requestId), 1);
    try {
      return await work();
    } finally {
      this.#count(keyOf(requestId), -1);
    }
  }

  #count(key: string, change: number): void {
    const count = (this.#counts.get(key) ?? 0) + change;

    if (count > 0) this.#counts.set(key, count);
    else this.#counts.delete(key);
  }
}
