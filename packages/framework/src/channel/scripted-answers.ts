/** Answers that are given out in order, to a channel that is asked one thing at a time. */
export class ScriptedAnswers<TAnswer> {
  readonly #answers: TAnswer[] = [];
  #deliver: ((answer: TAnswer) => void) | undefined;

  /** Without a `fallback`, an ask waits for its answer to be added. */
  constructor(private readonly fallback: TAnswer | undefined) {}

  add(answer: TAnswer): void {
    if (this.#deliver) this.#deliver(answer);
    else this.#answers.push(answer);
  }

  /** The next answer, or nothing if the signal fires first. */
  async take(signal: AbortSignal): Promise<TAnswer | undefined> {
    if (this.#answers.length > 0) return this.#answers.shift();
    if (this.fallback !== undefined) return this.fallback;

    return new Promise((resolve) => {
      const settle = (answer?: TAnswer): void => {
        this.#deliver = undefined;
        signal.removeEventListener('abort', withdraw);
        resolve(answer);
      };
      const withdraw = (): void => settle();

      this.#deliver = settle;
      signal.addEventListener('abort', withdraw);
    });
  }
}
