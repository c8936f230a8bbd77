import { randomUUID } from 'node:crypto';
import type { IScheduler } from '@holdfast/interface/host';
import {
  assertCallerHas,
  assertOwner,
  createSessionOptionsSchema,
  listFor,
  modeFor,
  openToObserve,
  parseRequest,
} from '@holdfast/interface/host';
import { getWake } from '@holdfast/interface/log';
import {
  assertSessionId,
  createError,
  fromErrorData,
  type ICaller,
  type ICreateSessionOptions,
  type IHoldfastError,
  type IInteractiveSession,
  type IOpenSessionOptions,
  type ISessionHeader,
  type ISessionHost,
  type ISessionLink,
  type ISessionListingPage,
  type ISessionQuery,
  loadFailureError,
  openOrCreate,
  sessionExistsError,
  sessionFromLink,
} from '@holdfast/interface/session';
import { connectCluster, type ICluster } from '../cluster.js';
import { type IClusterOptions, settingsFrom } from '../options.js';
import type { TRequest } from '../postgres/messages.js';
import { TemporalScheduler } from '../temporal-scheduler.js';
import { ClusterLink } from './cluster-link.js';
import { ReplicaCache } from './replica-cache.js';
import { RequestClient } from './request-client.js';
import type { SessionReplica } from './session-replica.js';

/** A stateless host whose sessions run on a cluster's workers. `await using` closes it. */
export interface IClusterHost extends ISessionHost, AsyncDisposable {
  /** Opens a session, or creates it. Each call gives a handle of its own. */
  session(options?: ICreateSessionOptions & IOpenSessionOptions): Promise<IInteractiveSession>;
  /**
   * Wakes every stored session that has pending or scheduled work, and returns their ids. Use it for sessions written
   * outside the cluster, or after Temporal has lost its state. It is not needed after a crash.
   */
  recover(): Promise<string[]>;
  /** Disconnects from PostgreSQL and Temporal. Waiting handles reject with `session_suspended`, and turns continue. */
  close(): Promise<void>;
}

/** The gateway's side of a cluster. Workers have one too, through which their sessions reach one another. */
export class ClusterHost implements IClusterHost {
  readonly scheduler: IScheduler;
  readonly #requests: RequestClient;
  readonly #replicas: ReplicaCache;
  readonly #woken = new WeakSet<SessionReplica>();
  #closing: { error: IHoldfastError; done: Promise<void> } | undefined;

  constructor(private readonly cluster: ICluster) {
    this.scheduler = new TemporalScheduler(cluster);
    this.#requests = new RequestClient(cluster);
    this.#replicas = new ReplicaCache(cluster);
  }

  async session({ mode, ...given }: ICreateSessionOptions & IOpenSessionOptions = {}): Promise<IInteractiveSession> {
    const options = parseRequest(createSessionOptionsSchema, given, 'session options');
    const link = await (mode === 'observe' ? openToObserve(this, options) : openOrCreate(this, options));
    return sessionFromLink(link, { onError: this.cluster.report });
  }

  async createSession(given: ICreateSessionOptions = {}, caller?: ICaller): Promise<ISessionLink> {
    const { sessionId = randomUUID(), ...options } = parseRequest(createSessionOptionsSchema, given, 'session options');
    assertCallerHas(caller, 'drive', 'create a session');
    this.#assertOpen();

    // Checking here lets a worker assume that `session_exists` on a redelivery may come from its own earlier attempt.
    if ((await this.cluster.store.readHeads([sessionId])).has(sessionId)) throw sessionExistsError(sessionId);

    await this.#send(sessionId, { type: 'create', caller, options });
    return this.openSession(sessionId, {}, caller);
  }

  async openSession(sessionId: string, options: IOpenSessionOptions = {}, caller?: ICaller): Promise<ISessionLink> {
    assertSessionId(sessionId);
    const mode = modeFor(caller, options);
    this.#assertOpen();

    // Check ownership before loading the session or contacting its worker.
    const isCached = this.#replicas.has(sessionId);
    if (caller && !isCached) await this.#readAuthorizedHeader(sessionId, caller);

    const replicaRef = await this.#replicas.acquire(sessionId);
    const { state } = replicaRef.feed;

    try {
      assertOwner(caller, state.header);
      if (mode === 'drive' && getWake(state) !== null) await this.#wakeOnce(replicaRef.replica);
      this.#assertOpen();
    } catch (error) {
      replicaRef.release();
      throw error;
    }

    const { report } = this.cluster;
    return new ClusterLink({ host: this, requests: this.#requests, replicaRef, caller, mode, report });
  }

  listSessions(query: ISessionQuery = {}, caller?: ICaller): Promise<ISessionListingPage> {
    return listFor(caller, this.cluster.store, query);
  }

  async deleteSession(sessionId: string, caller?: ICaller): Promise<void> {
    assertSessionId(sessionId);
    assertCallerHas(caller, 'drive', 'delete a session');
    this.#assertOpen();

    const header = await this.#readAuthorizedHeader(sessionId, caller);
    await this.#send(sessionId, { type: 'delete', caller, createdAt: header?.createdAt });
    await this.#replicas.refresh(sessionId);
  }

  from(): ISessionHost {
    return this;
  }

  async recover(): Promise<string[]> {
    this.#assertOpen();
    return this.scheduler.watch({});
  }

  close(): Promise<void> {
    const message = "This cluster's host was closed. Its turns go on; use getTurn through another.";
    const error = createError('session_suspended', message);

    this.#closing ??= { error, done: this.#disconnect(error) };
    return this.#closing.done;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #assertOpen(): void {
    if (this.#closing) throw this.#closing.error;
  }

  /** Returns the header after checking ownership, or `undefined` if the session is unreadable. */
  async #readAuthorizedHeader(sessionId: string, caller: ICaller | undefined): Promise<ISessionHeader | undefined> {
    const outcome = await this.cluster.store.load(sessionId);
    if (outcome.status === 'missing') throw loadFailureError(sessionId, outcome);
    if (outcome.status !== 'valid') return undefined;

    assertOwner(caller, outcome.record.header);
    return outcome.record.header;
  }

  async #send(sessionId: string, request: TRequest): Promise<void> {
    this.#assertOpen();

    const { error } = await this.#requests.send(sessionId, request);
    if (error) throw fromErrorData(error);
  }

  /** Once for each replica is enough: Temporal already knows of the work, unless it was written outside the cluster. */
  async #wakeOnce(replica: SessionReplica): Promise<void> {
    if (this.#woken.has(replica)) return;
    this.#woken.add(replica);

    const { sessionId } = replica;
    const unplaced = await this.cluster.placements.notifyWorkers([sessionId], 'requests');
    if (unplaced.length > 0) this.cluster.wake(sessionId).catch((error) => this.#closing || this.cluster.report(error));
  }

  async #disconnect(error: IHoldfastError): Promise<void> {
    this.#replicas.close(error);
    await this.#requests.close(error);
    await this.cluster.close();
  }
}

/** Creates the host for a gateway. Rejects if PostgreSQL or Temporal is unavailable. */
export async function createClusterHost(options: IClusterOptions): Promise<IClusterHost> {
  return new ClusterHost(await connectCluster(settingsFrom(options)));
}
