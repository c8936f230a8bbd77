import { randomUUID } from 'node:crypto';
import {
  assertCan,
  assertMayCall,
  createLinkWatchers,
  type ILinkWatchers,
  type IOperation,
  LOG_QUERIES,
  parseOperationArgs,
  type TLogQuery,
} from '@holdfast/interface/host';
import {
  createError,
  fromErrorData,
  type ICaller,
  type ICallOptions,
  type IInteractiveSessionStore,
  type ISessionHost,
  type ISessionLink,
  idSchema,
  OPERATIONS,
  parseArgument,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
  type TReportError,
  type TUpdateListener,
  toErrorData,
} from '@holdfast/interface/session';
import { type IReply, isStop, type TRequest } from '../postgres/messages.js';
import type { GatewayAccess } from './gateway-access.js';
import type { IMirrorRef } from './mirror-cache.js';
import type { TSendRequest } from './request-client.js';

const QUERIES: { [TName in TOperationName]?: TLogQuery<TName> } = LOG_QUERIES;

/** The dependencies of a cluster link. */
export interface ILinkTarget {
  host: ISessionHost;
  access: GatewayAccess;
  store: IInteractiveSessionStore;
  send: TSendRequest;
  mirrorRef: IMirrorRef;
  caller: ICaller | undefined;
  mode: 'drive' | 'observe';
  report: TReportError;
}

/** One caller's link to a session in a cluster. It survives failover, and does not keep the session on a worker. */
export class ClusterLink implements ISessionLink {
  readonly sessionId: string;

  readonly #watchers: ILinkWatchers;
  readonly #unsubscribe: () => void;
  #lastScrubbed: Promise<unknown> = Promise.resolve();

  constructor(private readonly target: ILinkTarget) {
    const { mirror, feed } = target.mirrorRef;

    this.sessionId = mirror.sessionId;
    this.#watchers = createLinkWatchers(feed, target.report);
    this.#unsubscribe = mirror.ending.wait((reason) => this.#watchers.end(fromErrorData(toErrorData(reason))));
  }

  async call<TName extends TOperationName>(
    operation: TName,
    args: TOperationArgs<TName>,
    { requestId = randomUUID() }: ICallOptions = {},
  ): Promise<TOperationResult<TName>> {
    this.#assertOpen();

    // Checked here too, because JSON would quietly turn some bad arguments into good ones.
    const parsed = parseOperationArgs(operation, args);
    parseArgument(idSchema, requestId, 'request id');

    const { access, store, mirrorRef, caller, mode } = this.target;
    const query = QUERIES[operation];

    if (query) {
      const [policy] = await Promise.all([access.policyFor(caller), mirrorRef.refresh()]);
      this.#assertOpen();

      const { state } = mirrorRef.feed;
      assertMayCall(caller, operation, parsed, state);
      await assertCan(policy, { caller, operation, args: parsed, header: state.header });
      return query(parsed, { store, state, caller });
    }

    const row: IOperation = OPERATIONS[operation];
    const reply = await this.#send({ type: 'call', caller, mode, operation, args, requestId });
    await mirrorRef.mirror.catchUpTo(reply.seq);

    if (reply.error) throw fromErrorData(reply.error);
    return parseArgument(row.result, reply.result, `result of ${operation}`) as TOperationResult<TName>;
  }

  watch(listener: TUpdateListener, options?: { cursor?: string }): Promise<() => void> {
    return this.#watchers.watch(listener, options);
  }

  open(sessionId: string): Promise<ISessionLink> {
    return this.target.host.openSession(sessionId, {}, this.target.caller);
  }

  async close(): Promise<void> {
    if (this.#watchers.endedWith()) return;

    const message = `This handle on session "${this.sessionId}" was released. Open it again.`;
    this.#watchers.end(createError('session_closed', message));
    this.#unsubscribe();
    this.target.mirrorRef.release();
  }

  /** Scrubbing may take any time, and must not change the order of one caller's requests. A stop never waits for the app's code. */
  async #send(request: TRequest): Promise<IReply> {
    const { access, send } = this.target;
    if (!access.hasScrub || isStop(request)) return send(this.sessionId, request);

    const scrubbed = this.#lastScrubbed.then(() => access.scrubbed(this.sessionId, request));
    this.#lastScrubbed = Promise.allSettled([scrubbed]);
    return send(this.sessionId, await scrubbed);
  }

  #assertOpen(): void {
    const ending = this.#watchers.endedWith();
    if (ending) throw ending;
  }
}
