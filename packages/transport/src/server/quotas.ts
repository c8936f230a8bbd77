import type { ICaller, IClock } from '@holdfast/interface/session';
import { type TTransportReason, transportError } from '../protocol/errors.js';
import type { ITransportLimits } from '../protocol/limits.js';

const SECOND_MS = 1000;

/** Gives back what was taken. Calling it twice is harmless. */
export type TRelease = () => void;

/** Counts the different things that each principal holds. Holding one thing many times counts once. */
class Holdings {
  readonly #byPrincipal = new Map<string | undefined, Map<unknown, Set<symbol>>>();

  constructor(
    private readonly most: number,
    private readonly reason: TTransportReason,
    private readonly what: string,
  ) {}

  take(caller: ICaller | undefined, thing: unknown = Symbol()): TRelease {
    const things = this.#byPrincipal.get(caller?.principal) ?? new Map<unknown, Set<symbol>>();
    if (!things.has(thing) && things.size >= this.most) {
      throw transportError(this.reason, `A caller may have ${this.most} ${this.what} at once. Let go of some first.`);
    }

    const hold = Symbol();
    const holds = things.get(thing) ?? new Set();
    this.#byPrincipal.set(caller?.principal, things.set(thing, holds.add(hold)));

    return () => {
      if (!holds.delete(hold)) return;
      if (holds.size === 0) things.delete(thing);
      if (things.size === 0) this.#byPrincipal.delete(caller?.principal);
    };
  }
}

/** Keeps each principal within the limits, so that one cannot crowd out another. */
export class Quotas {
  readonly connections: Holdings;
  readonly requests: Holdings;
  readonly sessions: Holdings;

  readonly #requestCounts = new Map<string | undefined, number>();
  #second = 0;

  constructor(
    private readonly limits: ITransportLimits,
    private readonly clock: IClock,
  ) {
    this.connections = new Holdings(limits.connections, 'connection_limit', 'connections');
    this.requests = new Holdings(limits.openRequests, 'request_limit', 'requests and watches under way');
    this.sessions = new Holdings(limits.sessions, 'session_limit', 'sessions in use');
  }

  /** Counts one request against this second's allowance. */
  countRequest(caller: ICaller | undefined): void {
    const second = Math.floor(this.clock.now() / SECOND_MS);
    if (second !== this.#second) this.#requestCounts.clear();
    this.#second = second;

    const most = this.limits.requestsPerSecond;
    const count = (this.#requestCounts.get(caller?.principal) ?? 0) + 1;
    if (count > most) throw transportError('rate_limit', `A caller may make ${most} requests a second. Slow down.`);

    this.#requestCounts.set(caller?.principal, count);
  }
}
