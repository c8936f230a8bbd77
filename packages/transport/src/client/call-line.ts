import { EndSignal } from '../protocol/end-signal.js';

/** A call that has been made and has no answer yet. */
export interface IUnansweredCall {
  readonly requestId: string;
  readonly answered: EndSignal;
}

const ANSWERED = new Error('The call has its answer.');

/** One link's unanswered calls, in the order made. */
export class CallLine {
  readonly #calls: IUnansweredCall[] = [];

  /** Keeps a place in the line while the work runs. `ahead` gives the nearest earlier call that is still in it. */
  async join<TResult>(
    requestId: string,
    work: (ahead: () => IUnansweredCall | undefined) => Promise<TResult>,
  ): Promise<TResult> {
    const call = { requestId, answered: new EndSignal() };
    this.#calls.push(call);

    try {
      return await work(() => this.#calls[this.#calls.indexOf(call) - 1]);
    } finally {
      this.#calls.splice(this.#calls.indexOf(call), 1);
      call.answered.end(ANSWERED);
    }
  }
}
