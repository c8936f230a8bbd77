import { asError } from './errors.js';

/** Something that ends once, for a reason. Unlike an `AbortSignal`, it takes thousands of listeners with no warning. */
export class EndSignal {
  readonly #callbacks = new Set<(reason: Error) => void>();
  #reason: Error | undefined;

  /** Why it ended, once it has. */
  get reason(): Error | undefined {
    return this.#reason;
  }

  /** Calls back at the end, or at once if that has come. The returned function takes that back. */
  wait(callback: (reason: Error) => void): () => void {
    if (this.#reason) callback(this.#reason);
    else this.#callbacks.add(callback);

    return () => void this.#callbacks.delete(callback);
  }

  /** Settles as the work does, or rejects with the reason if the end comes first. */
  race<TResult>(work: Promise<TResult>): Promise<TResult> {
    return new Promise((resolve, reject) => {
      void work.then(resolve, reject).finally(this.wait(reject));
    });
  }

  /** Ends it, with an error or anything else that was thrown. Only the first call counts. */
  end(cause: unknown): void {
    if (this.#reason) return;

    const reason = asError(cause);
    this.#reason = reason;
    for (const callback of this.#callbacks) callback(reason);
    this.#callbacks.clear();
  }
}
