import { z } from 'zod';
import { parseArgument } from '../../base/errors.js';
import { sessionIdSchema } from '../../base/ids.js';
import type { IInteractiveSession } from '../contract/session.js';
import type { TReportError } from '../link/listeners.js';
import { sessionFromLink } from '../link/session-from-link.js';
import type { ICaller, IOpenSessionOptions, ISessionHost } from '../ports/host.js';
import { createBinding, type ISeat, type ISessionBinding } from './binding.js';
import { refusalFrom, refuse } from './refusal.js';

/** How to bind a client. */
export interface IBindOptions extends IOpenSessionOptions {
  /** Whom the host checks, now and at every switch. */
  caller?: ICaller;
}

/** Gives clients their bindings on one host. `await using` closes it. */
export interface ISessionBinder extends AsyncDisposable {
  /** Binds a client to a session that exists. It is refused in the same ways as a switch. */
  bind(sessionId: string, options?: IBindOptions): Promise<ISessionBinding>;
  /** Releases every binding, and refuses new ones. The host stays open. */
  close(): Promise<void>;
}

/** How to make a binder. */
export interface ISessionBinderOptions {
  /** How many different sessions its bindings may be on at once. There is no limit unless given. */
  maxSessions?: number;
  /** Gets what listeners throw. It is `console.error` unless given. */
  onError?: TReportError;
}

/** The session that one client is on, and the one that it is opening. */
interface IClaim {
  held?: string;
  wanted?: string;
  binding?: ISessionBinding;
}

/** Makes a binder for any host: an app, a remote connection or a cluster. */
export function createSessionBinder(
  host: ISessionHost,
  { maxSessions, onError = console.error }: ISessionBinderOptions = {},
): ISessionBinder {
  parseArgument(z.int().positive().optional(), maxSessions, 'maxSessions');

  const claims = new Set<IClaim>();
  let isClosed = false;

  function assertWanted(claim: IClaim, sessionId: string): void {
    if (!isClosed && claims.has(claim)) return;
    throw refuse(sessionId, 'stopping', 'session_closed', 'the binding was released, or its binder closed.');
  }

  function assertRoom(claim: IClaim, sessionId: string): void {
    const others = [...claims].filter((other) => other !== claim).flatMap(({ held, wanted }) => [held, wanted]);
    const taken = new Set(others.filter((id) => id !== undefined));
    if (maxSessions === undefined || taken.has(sessionId) || taken.size < maxSessions) return;

    throw refuse(
      sessionId,
      'limit',
      'session_busy',
      `the limit of ${maxSessions} is reached. Release a binding first.`,
    );
  }

  async function open(claim: IClaim, sessionId: string, { mode, caller }: IBindOptions): Promise<IInteractiveSession> {
    assertWanted(claim, sessionId);
    if (!sessionIdSchema.safeParse(sessionId).success)
      throw refuse(sessionId, 'unknown_session', 'invalid_argument', 'that is not a session id. List the sessions.');
    assertRoom(claim, sessionId);

    claim.wanted = sessionId;
    let session: IInteractiveSession;
    try {
      session = await sessionFromLink(await host.openSession(sessionId, { mode }, caller), { onError });
    } catch (error) {
      throw refusalFrom(sessionId, error);
    } finally {
      claim.wanted = undefined;
    }

    if (!claims.has(claim)) await session.release().catch(onError);
    assertWanted(claim, sessionId);
    claim.held = sessionId;
    return session;
  }

  async function bind(sessionId: string, { mode, caller }: IBindOptions = {}): Promise<ISessionBinding> {
    const claim: IClaim = {};
    const seat: ISeat = {
      open: (id, options) => open(claim, id, { ...options, caller }),
      leave: () => void claims.delete(claim),
      report: onError,
    };

    claims.add(claim);
    try {
      claim.binding = createBinding(seat, await seat.open(sessionId, { mode }), { mode });
      return claim.binding;
    } catch (error) {
      seat.leave();
      throw error;
    }
  }

  async function close(): Promise<void> {
    const bindings = [...claims].map(({ binding }) => binding);
    isClosed = true;
    claims.clear();
    await Promise.all(bindings.map((binding) => binding?.release()));
  }

  return { bind, close, [Symbol.asyncDispose]: close };
}
