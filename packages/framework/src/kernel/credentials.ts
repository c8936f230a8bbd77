import type { ISessionState, TEntry } from '@holdfast/interface/log';
import { createError, messageOf } from '@holdfast/interface/session';
import type { IEnvironment } from './environment.js';
import type { Journal } from './journal.js';
import type { ICause } from './senders.js';

/** The caller whose message set some work off. The app's own code acts as the session's owner. */
export function principalFor({ header }: ISessionState, { origin, sender }: ICause): string {
  return origin?.principal ?? sender?.principal ?? header.owner;
}

/** Gets each piece of work its `context` from the app's `contextFor`. A turn's jobs share one answer until the turn waits. */
export class Credentials {
  #ofTurn: { key: string; answer: Promise<unknown> } | undefined;

  constructor(private readonly runtime: { environment: IEnvironment; journal: Journal }) {}

  /** Runs work with its sender's credentials. If there are none to get, it starts at once. */
  run<TScope extends ICause & { turnId?: string }, TResult>(
    scope: TScope,
    work: (scope: TScope) => Promise<TResult>,
  ): Promise<TResult> {
    const { sender, turnId } = scope;
    if (!this.runtime.environment.options.contextFor || !sender || sender.code?.context !== undefined)
      return work(scope);

    const key = JSON.stringify([turnId, principalFor(this.runtime.journal.head, scope)]);
    const answer = this.#ofTurn?.key === key ? this.#ofTurn.answer : this.#ask(scope);
    if (turnId !== undefined) this.#ofTurn = { key, answer };
    return answer.then((credentials) => work({ ...scope, sender: { ...sender, credentials } }));
  }

  /** Credentials may have expired or been taken back by the time that a wait ends. */
  see({ type }: TEntry): void {
    if (type === 'turn_end' || type === 'tool_suspended' || type === 'permission_request') this.#ofTurn = undefined;
  }

  async #ask(cause: ICause): Promise<unknown> {
    const { head } = this.runtime.journal;
    try {
      return await this.runtime.environment.options.contextFor?.({
        principal: principalFor(head, cause),
        header: structuredClone(head.header),
      });
    } catch (error) {
      throw createError('hook_failed', `contextFor failed: ${messageOf(error)}`, { cause: error });
    }
  }
}
