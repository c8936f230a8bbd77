import { type ICaller, type ISessionHost, isHoldfastError, isTransientError } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import type { ICreateParams, IDeleteParams, IOpened, ISessionTarget } from '../protocol/messages.js';
import { callerKey } from './caller-key.js';
import { follow, type ILease, type LinkPool } from './link-pool.js';

const REMEMBERED_REQUESTS = 10_000;
const DERIVED_ID_LENGTH = 32;

/** A map that forgets its oldest key when it is full. */
class Recent<TValue> extends Map<string, TValue> {
  override set(key: string, value: TValue): this {
    const [oldest] = this.keys();
    if (oldest !== undefined && this.size >= REMEMBERED_REQUESTS) this.delete(oldest);
    return super.set(key, value);
  }
}

function once<TResult>(answers: Recent<Promise<TResult>>, key: string, work: () => Promise<TResult>): Promise<TResult> {
  const earlier = answers.get(key);
  if (earlier) return earlier;

  const answer = work();
  answers.set(key, answer);
  answer.catch((error: unknown) => isTransientError(error) && answers.delete(key));
  return answer;
}

async function sessionIdFor(caller: ICaller | undefined, requestId: string): Promise<string> {
  const hash = await hashBlob(new TextEncoder().encode(callerKey(caller, requestId)));
  return hash.slice(0, DERIVED_ID_LENGTH);
}

/**
 * Creates and deletes sessions once for each request id. A host keeps request ids in a session's log, which these two
 * cannot use. So answers are remembered here, and after a restart a retry is recognised by the session that it finds.
 */
export class LifecycleRequests {
  readonly #creations = new Recent<Promise<IOpened>>();
  readonly #deletions = new Recent<Promise<void>>();
  readonly #createdHere = new Recent<true>();
  readonly #beingCreated = new Map<string, Promise<IOpened>>();

  constructor(
    private readonly host: ISessionHost,
    private readonly pool: LinkPool,
  ) {}

  create(caller: ICaller | undefined, params: ICreateParams): Promise<IOpened> {
    const key = callerKey(caller, params.options.sessionId);
    const creation = this.#createOnce(caller, params);
    if (this.#beingCreated.has(key)) return creation;

    this.#beingCreated.set(key, creation);
    return creation.finally(() => this.#beingCreated.delete(key));
  }

  /** Leases a session, and waits for it if it is still being created, as it is when requests are piped in together. */
  async lease(caller: ICaller | undefined, target: ISessionTarget): Promise<ILease> {
    const creation = this.#beingCreated.get(callerKey(caller, target.sessionId));

    try {
      return await this.pool.lease(caller, target);
    } catch (error) {
      if (!creation) throw error;

      await Promise.allSettled([creation]);
      return this.pool.lease(caller, target);
    }
  }

  delete(caller: ICaller | undefined, params: IDeleteParams): Promise<void> {
    const { requestId, sessionId } = params;
    if (requestId === undefined) return this.#delete(caller, params);

    const key = callerKey(caller, requestId, sessionId);
    return once(this.#deletions, key, () => this.#delete(caller, params));
  }

  #createOnce(caller: ICaller | undefined, params: ICreateParams): Promise<IOpened> {
    const { requestId, options } = params;
    if (requestId === undefined) return this.#create(caller, params);

    const key = callerKey(caller, requestId, options.sessionId);
    return once(this.#creations, key, () => this.#createOrFind(caller, params, requestId));
  }

  async #create(caller: ICaller | undefined, { options }: ICreateParams): Promise<IOpened> {
    const link = await this.host.createSession(options, caller);
    this.#createdHere.set(link.sessionId, true);

    const { state } = await follow(link);
    await link.close();
    return { sessionId: link.sessionId, mode: 'drive', createdAt: state.header.createdAt };
  }

  async #createOrFind(caller: ICaller | undefined, params: ICreateParams, requestId: string): Promise<IOpened> {
    const { options, isRetry } = params;
    const sessionId = options.sessionId ?? (await sessionIdFor(caller, requestId));

    try {
      return await this.#create(caller, { options: { ...options, sessionId } });
    } catch (error) {
      const isNamed = options.sessionId !== undefined;
      if ((isNamed && !isRetry) || !isHoldfastError(error, 'session_exists')) throw error;

      const found = await this.#find(caller, { sessionId, mode: 'drive' }).catch((failure: unknown) => {
        throw isHoldfastError(failure, 'session_not_found') ? error : failure;
      });
      if (isNamed && this.#createdHere.has(found.sessionId)) throw error;
      return found;
    }
  }

  async #delete(caller: ICaller | undefined, { sessionId, createdAt }: IDeleteParams): Promise<void> {
    if (createdAt !== undefined) await this.#find(caller, { sessionId, createdAt, mode: 'observe' });
    await this.host.deleteSession(sessionId, caller);
  }

  async #find(caller: ICaller | undefined, target: ISessionTarget): Promise<IOpened> {
    const { opened, release } = await this.pool.lease(caller, target);
    await release();
    return opened;
  }
}
