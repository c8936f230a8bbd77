import { randomUUID } from 'node:crypto';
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
import type { TRequest } from '../relay/messages.js';
import { ClusterLink } from './cluster-link.js';
import type { Follower } from './follower.js';
import { Followers } from './followers.js';
import { Requests } from './requests.js';

/** A host whose sessions run on a cluster's workers. It keeps nothing that is not stored. `await using` closes it. */
export interface IClusterHost extends ISessionHost, AsyncDisposable {
  /** Opens a session, or creates it. Each call gives a handle of its own. */
  session(options?: ICreateSessionOptions & IOpenSessionOptions): Promise<IInteractiveSession>;
  /**
   * Tells Temporal of every stored session that has work now or later, and gives their ids. It is for sessions that
   * came from outside the cluster, and for a Temporal server that has lost its state. A crash needs none of it.
   */
  recover(): Promise<string[]>;
  /** Lets go of PostgreSQL and Temporal. Waiting handles reject with `session_suspended`, and the turns go on. */
  close(): Promise<void>;
}

/** The gateway's side of a cluster. Workers have one too, through which their sessions reach one another. */
export class ClusterHost implements IClusterHost {
  readonly #requests: Requests;
  readonly #followers: Followers;
  readonly #continued = new WeakSet<Follower>();
  #closing: { error: IHoldfastError; done: Promise<void> } | undefined;

  constructor(private readonly cluster: ICluster) {
    this.#requests = new Requests(cluster);
    this.#followers = new Followers(cluster);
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

    // Knowing that the id was free, a worker that takes over from another can tell that one's work from a clash.
    if ((await this.cluster.store.readHeads([sessionId])).has(sessionId)) throw sessionExistsError(sessionId);

    await this.#ask(sessionId, { type: 'create', caller, options });
    return this.openSession(sessionId, {}, caller);
  }

  async openSession(sessionId: string, options: IOpenSessionOptions = {}, caller?: ICaller): Promise<ISessionLink> {
    assertSessionId(sessionId);
    const mode = modeFor(caller, options);
    this.#assertOpen();

    // A stranger is turned away before the session is loaded and its worker is asked for anything.
    const isFollowed = this.#followers.has(sessionId);
    if (caller && !isFollowed) await this.#readOwnHeader(sessionId, caller);

    const following = await this.#followers.follow(sessionId);
    const { state } = following.feed;

    try {
      assertOwner(caller, state.header);
      if (mode === 'drive' && getWake(state) !== null) await this.#continueWork(following.follower);
      this.#assertOpen();
    } catch (error) {
      following.release();
      throw error;
    }

    const { report } = this.cluster;
    return new ClusterLink({ host: this, requests: this.#requests, following, caller, mode, report });
  }

  listSessions(query: ISessionQuery = {}, caller?: ICaller): Promise<ISessionListingPage> {
    return listFor(caller, this.cluster.store, query);
  }

  async deleteSession(sessionId: string, caller?: ICaller): Promise<void> {
    assertSessionId(sessionId);
    assertCallerHas(caller, 'drive', 'delete a session');
    this.#assertOpen();

    const header = await this.#readOwnHeader(sessionId, caller);
    await this.#ask(sessionId, { type: 'delete', caller, createdAt: header?.createdAt });
    await this.#followers.refresh(sessionId);
  }

  async recover(): Promise<string[]> {
    const sessionIds: string[] = [];
    let cursor: string | undefined;
    this.#assertOpen();

    do {
      const page = await this.cluster.store.list({ wakeBy: Number.MAX_SAFE_INTEGER, cursor });
      const found = page.sessions.map(({ sessionId }) => sessionId);

      await Promise.all(found.map((sessionId) => this.cluster.wake(sessionId)));
      sessionIds.push(...found);
      cursor = page.nextCursor;
    } while (cursor !== undefined);

    return sessionIds;
  }

  close(): Promise<void> {
    const message = "This cluster's host was closed. Its turns go on; use getTurn through another.";
    const error = createError('session_suspended', message);

    this.#closing ??= { error, done: this.#letGo(error) };
    return this.#closing.done;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  #assertOpen(): void {
    if (this.#closing) throw this.#closing.error;
  }

  /** It is left out for a session that cannot be read. */
  async #readOwnHeader(sessionId: string, caller: ICaller | undefined): Promise<ISessionHeader | undefined> {
    const outcome = await this.cluster.store.load(sessionId);
    if (outcome.status === 'missing') throw loadFailureError(sessionId, outcome);
    if (outcome.status !== 'valid') return undefined;

    assertOwner(caller, outcome.record.header);
    return outcome.record.header;
  }

  async #ask(sessionId: string, request: TRequest): Promise<void> {
    this.#assertOpen();

    const { error } = await this.#requests.send(sessionId, request);
    if (error) throw fromErrorData(error);
  }

  /** Temporal knows of the work already, unless it was stored from outside the cluster, so once is enough. */
  async #continueWork(follower: Follower): Promise<void> {
    if (this.#continued.has(follower)) return;
    this.#continued.add(follower);

    const { sessionId } = follower;
    const unplaced = await this.cluster.placements.nudge([sessionId], 'requests');
    if (unplaced.length > 0) this.cluster.wake(sessionId).catch((error) => this.#closing || this.cluster.report(error));
  }

  async #letGo(error: IHoldfastError): Promise<void> {
    this.#followers.close(error);
    await this.#requests.close(error);
    await this.cluster.close();
  }
}

/** Makes the host for a gateway. It rejects if PostgreSQL or Temporal cannot be used. */
export async function createClusterHost(options: IClusterOptions): Promise<IClusterHost> {
  return new ClusterHost(await connectCluster(settingsFrom(options)));
}
