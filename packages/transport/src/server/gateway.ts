import { assertOperationName, callSafely, parseOperationArgs } from '@holdfast/interface/host';
import { FOLD_VERSION, type ISessionState } from '@holdfast/interface/log';
import {
  createError,
  type ICaller,
  type IClock,
  type IExecutionResult,
  type ISessionHost,
  type ISessionListingPage,
  OPERATIONS,
  parseArgument,
  systemClock,
  type TReportError,
  toErrorData,
} from '@holdfast/interface/session';
import { sessionQuerySchema } from '@holdfast/interface/store';
import { z } from 'zod';
import { Ending } from '../protocol/ending.js';
import { disconnectedError } from '../protocol/errors.js';
import { type ITransportLimits, limitsOf } from '../protocol/limits.js';
import {
  callParamsSchema,
  createParamsSchema,
  deleteParamsSchema,
  type ICallReply,
  type IHello,
  type IOpened,
  type ITarget,
  sendParamsSchema,
  type TWatchMessage,
  targetSchema,
  watchParamsSchema,
} from '../protocol/messages.js';
import { PROTOCOL_VERSION } from '../protocol/version.js';
import { asStates } from './as-states.js';
import { CallsUnderWay } from './calls-under-way.js';
import type { IAuthorizedCaller } from './guard.js';
import { LifecycleRequests } from './lifecycle-requests.js';
import { type ILease, LinkPool } from './link-pool.js';
import { withPlainCallers } from './plain-callers.js';
import { Quotas, type TRelease } from './quotas.js';
import { sendTurn } from './send-turn.js';

const DEFAULT_HEARTBEAT_MS = 15_000;

/** How to put a host behind carriers. */
export interface IGatewayOptions {
  /** The limits that differ from the defaults. */
  limits?: Partial<ITransportLimits>;
  /** How often a quiet connection shows that it is alive: 15 seconds unless given. */
  heartbeatMs?: number;
  /** Gets the failures that no client is told about. It is `console.error` unless given. */
  onError?: TReportError;
  /** Times heartbeats, rates and expiry. It is the system's unless given. */
  clock?: IClock;
}

/** A host as carriers serve it, made by {@link createGateway}. Carriers that share one share its limits. */
export interface IGateway extends AsyncDisposable {
  /** The limits in force. */
  readonly limits: Readonly<ITransportLimits>;
  /** Ends the watches and connections, and refuses what comes later. Clients rejoin. The host is left open. */
  close(): Promise<void>;
}

/** Without a caller, a request may do anything, as the host's own code may. */
type TCaller = ICaller | undefined;

type TDeliver = (message: TWatchMessage) => void;

/**
 * The server's half of the protocol, for any carrier. It validates each request, keeps callers within the limits and
 * passes the request to the host as that caller.
 */
export class Gateway implements IGateway {
  readonly host: ISessionHost;
  readonly limits: ITransportLimits;
  readonly heartbeatMs: number;
  readonly clock: IClock;
  /** Reports a failure that no client is told about. */
  readonly report: TReportError;
  /** Comes when the gateway is closed. */
  readonly closing = new Ending();

  readonly #calls = new CallsUnderWay();
  readonly #pool: LinkPool;
  readonly #quotas: Quotas;
  readonly #lifecycle: LifecycleRequests;

  constructor(
    host: ISessionHost,
    { limits, heartbeatMs = DEFAULT_HEARTBEAT_MS, onError = console.error, clock = systemClock }: IGatewayOptions = {},
  ) {
    this.host = withPlainCallers(host);
    this.limits = limitsOf(limits);
    this.heartbeatMs = parseArgument(z.number().positive(), heartbeatMs, 'heartbeatMs');
    this.clock = clock;
    this.report = (error) => callSafely(console.error, onError, error);

    this.#pool = new LinkPool(this.host, this.report);
    this.#quotas = new Quotas(this.limits, clock);
    this.#lifecycle = new LifecycleRequests(this.host, this.#pool);
  }

  /** What the server says of itself. */
  hello(): IHello {
    const { heartbeatMs, limits } = this;
    return { protocolVersion: PROTOCOL_VERSION, foldVersion: FOLD_VERSION, heartbeatMs, limits };
  }

  /** Counts a connection or an event stream, until the returned function is called. */
  admitConnection(caller: TCaller): TRelease {
    if (this.closing.reason) throw this.closing.reason;
    return this.#quotas.connections.take(caller);
  }

  /** Counts a request, until the returned function is called. A carrier calls it before it reads the request. */
  admitRequest(caller: TCaller): TRelease {
    if (this.closing.reason) throw this.closing.reason;

    this.#quotas.countRequest(caller);
    return this.#quotas.requests.take(caller);
  }

  /** Counts a session as in use, until the returned function is called. One that is yet to be made has no id. */
  admitSession(caller: TCaller, sessionId: string | undefined): TRelease {
    return this.#quotas.sessions.take(caller, sessionId);
  }

  /** Ends a connection or a stream when its caller's credentials expire, unless the returned function is called. */
  endAtExpiry(caller: IAuthorizedCaller | undefined, line: Ending): TRelease {
    if (caller?.expiresAt === undefined) return () => undefined;

    const expire = (): void => line.end(disconnectedError('its credentials have expired'));
    const remainingMs = caller.expiresAt - this.clock.now();
    if (remainingMs <= 0) expire();

    const stopTimer = this.clock.setTimer(expire, remainingMs);
    line.wait(stopTimer);
    return stopTimer;
  }

  /** Creates a session, once for each request id. */
  async createSession(caller: TCaller, params: unknown): Promise<IOpened> {
    const parsed = parseArgument(createParamsSchema, params, 'request to create a session');
    const release = this.admitSession(caller, parsed.options.sessionId);
    return this.#lifecycle.create(caller, parsed).finally(release);
  }

  /** Opens a session, which continues its unfinished work, and lets go of it. */
  async openSession(caller: TCaller, params: unknown): Promise<IOpened> {
    return this.#using(caller, parseArgument(targetSchema, params, 'session'), ({ opened }) => opened);
  }

  /** Gives a session's state as it is now. */
  async readState(caller: TCaller, params: unknown): Promise<ISessionState> {
    const target = parseArgument(targetSchema, params, 'session');
    return this.#using(caller, { ...target, mode: target.mode ?? 'observe' }, ({ followed }) => followed.state);
  }

  /** Gives a page of the caller's sessions. */
  async listSessions(caller: TCaller, query: unknown): Promise<ISessionListingPage> {
    return this.host.listSessions(parseArgument(sessionQuerySchema, query, 'session query'), caller);
  }

  /** Deletes a session, once for each request id. */
  async deleteSession(caller: TCaller, params: unknown): Promise<void> {
    await this.#lifecycle.delete(caller, parseArgument(deleteParamsSchema, params, 'request to delete a session'));
  }

  /** Performs any row of the operation table. One that only reads takes no lock, unless a mode is given. */
  async call(caller: TCaller, operation: string, params: unknown): Promise<ICallReply> {
    assertOperationName(operation);
    const request = parseArgument(callParamsSchema, params, `request for ${operation}`);
    const { args, requestId } = request;
    const parsed = parseOperationArgs(operation, args);
    const mode = request.mode ?? (OPERATIONS[operation].access === 'observe' ? 'observe' : undefined);

    return this.#using(caller, { ...request, mode }, async ({ followed }) => {
      const result = await this.#calls.run(caller, request, () => followed.link.call(operation, parsed, { requestId }));
      return { result, seq: followed.state.seq, closed: followed.closed };
    });
  }

  /** Submits a turn and waits for its result, or until the client's departure. */
  async send(caller: TCaller, params: unknown, departure: Ending): Promise<IExecutionResult> {
    const parsed = parseArgument(sendParamsSchema, params, 'request for send');

    return this.#using(caller, parsed, ({ followed }) =>
      this.closing.race(sendTurn(followed.link, parsed, departure, this.report)),
    );
  }

  /** Delivers a session's updates until `closed` or the client's departure. It resolves after `ready`. */
  async watch(caller: TCaller, params: unknown, deliver: TDeliver, departure: Ending): Promise<void> {
    const { cursor, foldVersion = FOLD_VERSION, ...target } = parseArgument(watchParamsSchema, params, 'watch');
    const { followed, release } = await this.#lease(caller, { ...target, mode: target.mode ?? 'observe' });
    const done = new Ending();

    const pass: TDeliver = (message) => {
      if (done.reason) return;

      deliver(message);
      if (message.type === 'closed') done.end(new Error(message.error.message));
    };

    try {
      const stop = await (foldVersion === FOLD_VERSION
        ? followed.link.watch(pass, { cursor })
        : followed.link.watch(asStates(pass, followed.state)));

      done.wait(stop);
      done.wait(departure.wait((reason) => done.end(reason)));
      done.wait(this.closing.wait((reason) => pass({ type: 'closed', error: toErrorData(reason) })));
      done.wait(() => void release());
    } catch (error) {
      await release();
      throw error;
    }

    pass({ type: 'ready', seq: followed.state.seq });
  }

  readonly close = async (): Promise<void> => {
    this.closing.end(createError('session_suspended', 'The server is stopping. Try again when it is back.'));
  };

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #lease(caller: TCaller, target: ITarget): Promise<ILease> {
    const giveBack = this.admitSession(caller, target.sessionId);

    try {
      const lease = await this.#lifecycle.lease(caller, target);
      return { ...lease, release: () => lease.release().finally(giveBack) };
    } catch (error) {
      giveBack();
      throw error;
    }
  }

  async #using<TResult>(
    caller: TCaller,
    target: ITarget,
    work: (lease: ILease) => TResult | Promise<TResult>,
  ): Promise<TResult> {
    const lease = await this.#lease(caller, target);

    try {
      return await work(lease);
    } finally {
      await lease.release();
    }
  }
}

/** Puts a host behind limits, for `serveDuplex` or `attachWebSocket` to serve. */
export function createGateway(host: ISessionHost, options?: IGatewayOptions): IGateway {
  return new Gateway(host, options);
}

/** The working parts of a gateway that a user handed over. */
export function asGateway(gateway: IGateway): Gateway {
  if (gateway instanceof Gateway) return gateway;

  const message = 'This is not a gateway of this copy of @holdfast/transport. Make one with createGateway(host).';
  throw createError('invalid_argument', message);
}
