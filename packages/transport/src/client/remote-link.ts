import { type IOperation, parseOperationArgs } from '@holdfast/interface/host';
import {
  createError,
  fromErrorData,
  type ICallOptions,
  type ISessionLink,
  idSchema,
  OPERATIONS,
  parseArgument,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
  type TUpdateListener,
} from '@holdfast/interface/session';
import { EndSignal } from '../protocol/end-signal.js';
import { callReplySchema, type ICallParams, type IOpened } from '../protocol/messages.js';
import { parseReply } from '../protocol/replies.js';
import { CallLine } from './call-line.js';
import type { Connection } from './connection.js';
import { RemoteWatch } from './remote-watch.js';
import { createRequestId } from './request-id.js';

/** One caller's line to a session on a server. It outlives connections and servers. */
export class RemoteLink implements ISessionLink {
  readonly sessionId: string;

  readonly #line = new CallLine();
  readonly #watches = new Set<RemoteWatch>();
  readonly #closing = new EndSignal();
  #failure: Error | undefined;

  constructor(
    private readonly openOther: ISessionLink['open'],
    private readonly connection: Connection,
    private readonly target: IOpened,
  ) {
    this.sessionId = target.sessionId;
    this.#closing.wait(connection.closing.wait((reason) => this.#closing.end(reason)));
  }

  async call<TName extends TOperationName>(
    name: TName,
    args: TOperationArgs<TName>,
    { requestId = createRequestId() }: ICallOptions = {},
  ): Promise<TOperationResult<TName>> {
    this.#assertOpen();

    // Checked here too, because JSON would quietly turn some bad arguments into good ones.
    parseOperationArgs(name, args);
    const params = { ...this.target, args, requestId: parseArgument(idSchema, requestId, 'request id') };

    const raw = await this.#callInOrder(name, params);
    const { result, seq, closed } = parseReply(callReplySchema, raw, `reply to ${name}`);

    await Promise.all([...this.#watches].map((watch) => watch.reach(seq)));
    if (closed && closed.code !== 'session_suspended') this.#closing.end(fromErrorData(closed));

    const row: IOperation = OPERATIONS[name];
    return parseReply(row.result, result, `result of ${name}`) as TOperationResult<TName>;
  }

  async watch(listener: TUpdateListener, { cursor }: { cursor?: string } = {}): Promise<() => void> {
    this.#assertOpen();

    const watch = new RemoteWatch(this.connection, this.target, listener, cursor);
    this.#watches.add(watch);
    watch.stopped.wait(() => this.#watches.delete(watch));
    watch.stopped.wait(this.#closing.wait((reason) => watch.end(reason)));

    await watch.start((error) => this.#fail(watch, error));
    return () => watch.stopped.end(new Error('The watch was stopped.'));
  }

  async open(sessionId: string): Promise<ISessionLink> {
    this.#assertOpen();
    return this.openOther(sessionId);
  }

  async close(): Promise<void> {
    const message = `This handle on session "${this.sessionId}" was released. Open it again.`;
    this.#closing.end(createError('session_closed', message));
  }

  /** No call waits for the answer to another. The server turns back one that has overtaken, and that one is repeated. */
  #callInOrder(name: string, params: ICallParams & { requestId: string }): Promise<unknown> {
    return this.#line.join(params.requestId, (ahead) =>
      this.connection.persist(({ channel, retryAt }) => {
        const earlier = ahead();
        if (earlier) retryAt(earlier.answered);

        return channel.call(name, { ...params, after: earlier?.requestId });
      }),
    );
  }

  /** Each watch has a stream of its own, so the others are left to read theirs to the end. */
  #fail(watch: RemoteWatch, error: Error): void {
    this.#failure ??= error;
    watch.end(error);
    if (this.#watches.size === 0) this.#closing.end(error);
  }

  #assertOpen(): void {
    const error = this.#failure ?? this.#closing.reason;
    if (error) throw error;
  }
}
