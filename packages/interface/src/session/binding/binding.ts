import type { IInteractiveSession } from '../contract/session.js';
import type { ISessionEvents } from '../contract/slices.js';
import { callSafely, createListeners, type TReportError } from '../link/listeners.js';
import type { IOpenSessionOptions } from '../ports/host.js';
import { refuse } from './refusal.js';

/** One client's place on a host. Its listeners hear whichever session it is on. `await using` releases it. */
export interface ISessionBinding extends ISessionEvents, AsyncDisposable {
  /** The session that it is on now. The handle lasts until the next switch. */
  readonly session: IInteractiveSession;
  /** Moves to another session, in the same mode unless given. The one left goes on. A refusal changes nothing. */
  switchSession(sessionId: string, options?: IOpenSessionOptions): Promise<IInteractiveSession>;
  /** Gets the new session after each switch, until the returned function is called. */
  onSwitch(listener: (session: IInteractiveSession) => unknown): () => void;
  /** Lets go of the session, and stops nothing. */
  release(): Promise<void>;
}

/** What a binding needs of its binder. */
export interface ISeat {
  /** Opens a session, or throws a refusal. */
  open(sessionId: string, options: IOpenSessionOptions): Promise<IInteractiveSession>;
  leave(): void;
  report: TReportError;
}

/** A binding that starts on a session which its seat has opened. */
export function createBinding(seat: ISeat, first: IInteractiveSession, options: IOpenSessionOptions): ISessionBinding {
  let session = first;
  let { mode } = options;
  let isSwitching = false;

  const listeners = createListeners(() => session.getOpenPrompts(), seat.report);
  const switchListeners = new Set<{ listener(session: IInteractiveSession): unknown }>();

  function follow(): () => void {
    const stops = [session.subscribe(listeners.emit), session.onPrompt(listeners.showPrompts)];
    return () => {
      for (const stop of stops) stop();
    };
  }

  let stopFollowing = follow();

  async function switchSession(sessionId: string, next: IOpenSessionOptions = {}): Promise<IInteractiveSession> {
    if (isSwitching)
      throw refuse(sessionId, 'in_progress', 'session_busy', 'another switch is under way. Wait for it.');

    isSwitching = true;
    const left = session;
    const opened = await seat.open(sessionId, { mode: next.mode ?? mode }).finally(() => {
      isSwitching = false;
    });

    stopFollowing();
    session = opened;
    mode = next.mode ?? mode;
    for (const { listener } of [...switchListeners]) callSafely(seat.report, listener, opened);
    listeners.showPrompts();
    stopFollowing = follow();

    await left.release().catch(seat.report);
    return opened;
  }

  async function release(): Promise<void> {
    seat.leave();
    listeners.clear();
    switchListeners.clear();
    await session.release();
  }

  return {
    ...listeners.slice,
    get session(): IInteractiveSession {
      return session;
    },
    switchSession,
    onSwitch(listener): () => void {
      const subscription = { listener };
      switchListeners.add(subscription);
      return () => void switchListeners.delete(subscription);
    },
    release,
    [Symbol.asyncDispose]: release,
  };
}
