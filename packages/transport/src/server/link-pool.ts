import { applyUpdate } from '@holdfast/interface/host';
import type { ISessionState } from '@holdfast/interface/log';
import {
  createError,
  type ICaller,
  type IErrorData,
  type IOpenSessionOptions,
  type ISessionHost,
  type ISessionLink,
  type TReportError,
} from '@holdfast/interface/session';
import type { IOpened, ISessionTarget } from '../protocol/messages.js';
import { callerKey } from './caller-key.js';

/** A link, and what its updates have said so far. */
export interface IFollowedLink {
  readonly link: ISessionLink;
  state: ISessionState;
  closed?: IErrorData;
}

/** The use of a link, until `release` is called. */
export interface ILease {
  followed: IFollowedLink;
  opened: IOpened;
  release(): Promise<void>;
}

interface IShare {
  following: Promise<IFollowedLink>;
  users: number;
}

/** Keeps up with a link's state for as long as it is open. */
export async function follow(link: ISessionLink, onClosed?: () => void): Promise<IFollowedLink> {
  let followed: IFollowedLink | undefined;

  try {
    await link.watch((update, shared) => {
      if (update.type === 'state') followed ??= { link, state: update.state };
      if (followed) followed.state = shared ?? applyUpdate(followed.state, update);
      if (followed && update.type === 'closed') followed.closed = update.error;
      if (update.type === 'closed') onClosed?.();
    });
    if (followed) return followed;

    throw createError('internal', `The link to session "${link.sessionId}" sent no state. A watch starts with one.`);
  } catch (error) {
    await link.close();
    throw error;
  }
}

function modeFor(caller: ICaller | undefined, { mode }: IOpenSessionOptions): IOpened['mode'] {
  return mode ?? (caller?.access === 'observe' ? 'observe' : 'drive');
}

/** Lends out links. One caller's watches and calls share a link, so a call on a watched session opens nothing. */
export class LinkPool {
  readonly #shares = new Map<unknown, IShare>();

  constructor(
    private readonly host: ISessionHost,
    private readonly report: TReportError,
  ) {}

  async lease(caller: ICaller | undefined, target: ISessionTarget): Promise<ILease> {
    const { sessionId } = target;
    const mode = modeFor(caller, target);

    // An observer holds no lock, so only opening afresh shows it what another process has written.
    const key = mode === 'drive' ? callerKey(caller, sessionId) : Symbol();
    const share = this.#shares.get(key) ?? this.#open(key, caller, { sessionId, mode });
    share.users++;

    const followed = await share.following;
    const { createdAt } = followed.state.header;
    let releasing: Promise<void> | undefined;
    const release = (): Promise<void> => (releasing ??= this.#release(key, share, followed.link));

    if (target.createdAt === undefined || target.createdAt === createdAt) {
      // A name that a `chat` caller chose is not the session's id.
      return { followed, opened: { sessionId: followed.link.sessionId, mode, createdAt }, release };
    }

    await release();
    throw createError('session_not_found', `Session "${sessionId}" was deleted. Open the new one that has its id.`);
  }

  #open(key: unknown, caller: ICaller | undefined, { sessionId, mode }: ISessionTarget): IShare {
    const forget = (): void => this.#forget(key, share);
    const open = async (): Promise<IFollowedLink> =>
      follow(await this.host.openSession(sessionId, { mode }, caller), forget);

    const share: IShare = { following: open(), users: 0 };
    share.following.catch(forget);
    this.#shares.set(key, share);
    return share;
  }

  async #release(key: unknown, share: IShare, link: ISessionLink): Promise<void> {
    if (--share.users > 0) return;

    this.#forget(key, share);
    await link.close().catch(this.report);
  }

  #forget(key: unknown, share: IShare): void {
    if (this.#shares.get(key) === share) this.#shares.delete(key);
  }
}
