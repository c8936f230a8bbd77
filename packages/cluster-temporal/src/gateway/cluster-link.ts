import { randomUUID } from 'node:crypto';
import { createLinkWatchers, type ILinkWatchers, type IOperation, parseOperationArgs } from '@holdfast/interface/host';
import {
  createError,
  fromErrorData,
  type ICaller,
  type ICallOptions,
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
import type { IFollowing } from './followers.js';
import type { Requests } from './requests.js';

/** What a link is a line to. */
export interface ILinkTarget {
  host: ISessionHost;
  requests: Requests;
  following: IFollowing;
  caller: ICaller | undefined;
  mode: 'drive' | 'observe';
  report: TReportError;
}

/** One caller's line to a session in a cluster. It outlives workers, and holds none. */
export class ClusterLink implements ISessionLink {
  readonly sessionId: string;

  readonly #watchers: ILinkWatchers;
  readonly #stopWaiting: () => void;

  constructor(private readonly target: ILinkTarget) {
    const { follower, feed } = target.following;

    this.sessionId = follower.sessionId;
    this.#watchers = createLinkWatchers(feed, target.report);
    this.#stopWaiting = follower.ending.wait((reason) => this.#watchers.end(fromErrorData(toErrorData(reason))));
  }

  async call<TName extends TOperationName>(
    operation: TName,
    args: TOperationArgs<TName>,
    { requestId = randomUUID() }: ICallOptions = {},
  ): Promise<TOperationResult<TName>> {
    const ending = this.#watchers.endedWith();
    if (ending) throw ending;

    // Checked here too, because JSON would quietly turn some bad arguments into good ones.
    parseOperationArgs(operation, args);
    parseArgument(idSchema, requestId, 'request id');

    const { requests, following, caller } = this.target;
    const row: IOperation = OPERATIONS[operation];
    const mode = row.access === 'observe' ? 'observe' : this.target.mode;

    const reply = await requests.send(this.sessionId, { type: 'call', caller, mode, operation, args, requestId });
    await following.follower.reach(reply.seq);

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
    this.#stopWaiting();
    this.target.following.release();
  }
}
