import { createError, type IHoldfastError, type TCloseReason } from '@holdfast/interface/session';
import { deferred } from './deferred.js';

/** `needs_code` is a session that was given code directly before a restart, and waits to be given it again. */
type TOpenPhase = 'opening' | 'needs_code' | 'running';

/** Where a session that this process has loaded stands. */
export class Phase {
  #name: TOpenPhase | 'closing' | 'closed' = 'opening';
  #error: IHoldfastError | undefined;
  #isDraining = false;
  #isShuttingDown = false;
  #changed = deferred<void>();
  readonly #lifetime = new AbortController();

  /** Fires once the session is closed, with the error that its callers get. */
  readonly signal: AbortSignal = this.#lifetime.signal;

  is(...names: (TOpenPhase | 'closing' | 'closed')[]): boolean {
    return names.includes(this.#name);
  }

  /** Whether work that is due may start. */
  get startsWork(): boolean {
    return this.#name === 'running' || this.#isDraining;
  }

  /** Whether the process is letting go, and waits for no store. A shutdown does wait, or what it ended would go on. */
  get isLeaving(): boolean {
    return this.is('closing', 'closed') && !this.#isShuttingDown;
  }

  /** Resolves at the next change of phase. */
  get changed(): Promise<void> {
    return this.#changed.promise;
  }

  enter(name: TOpenPhase): void {
    this.assertOpen();
    this.#become(name);
  }

  /** Refuses operations from now on. With `drains`, a running session still does what its last commit has made due. */
  beginClosing(error: IHoldfastError, { drains = false } = {}): void {
    if (this.is('closed')) return;

    this.#error ??= error;
    this.#isDraining = drains && this.is('running');
    this.#isShuttingDown = drains;
    this.#become('closing');
  }

  /** Nothing more can be staged. */
  close(error: IHoldfastError): void {
    if (this.is('closed')) return;

    this.#error = error;
    this.#isDraining = this.#isShuttingDown = false;
    this.#become('closed');
    this.#lifetime.abort(error);
  }

  /** Throws once the session has begun to close. */
  assertOpen(): void {
    if (this.#error) throw this.#error;
  }

  #become(name: TOpenPhase | 'closing' | 'closed'): void {
    this.#name = name;
    this.#changed.resolve();
    this.#changed = deferred();
  }
}

/** What callers get from a session that this process has let go of. */
export function closedError(sessionId: string, reason: TCloseReason): IHoldfastError {
  const session = `Session "${sessionId}"`;

  switch (reason) {
    case 'suspend':
      return createError(
        'session_suspended',
        `${session} was suspended, because its app closed. Its turns go on when it is opened again; use getTurn there.`,
      );
    case 'delete':
      return createError('session_not_found', `${session} was deleted.`);
    default:
      return createError('session_closed', `${session} was shut down. Open it again to go on.`);
  }
}
