import { APP_PRINCIPAL, type ISessionHeader } from '../session/log/header.js';
import { type ISessionListing, listAll } from '../session/ports/listing.js';
import type { IInteractiveSessionStore } from '../session/ports/store.js';

const MARK = { isUnfinishedFork: true };

/**
 * The header that holds a fork's place until it is stored. It has no text of the origin's, and belongs to the app. It is a
 * moment older than the fork, so that whatever has listed it sees the change.
 */
export function placeholderFor(fork: ISessionHeader): ISessionHeader {
  const { formatVersion, sessionId, createdAt, owner, originSessionId } = fork;
  const metadata = { ...MARK, forkOwner: owner };
  return { formatVersion, sessionId, createdAt: createdAt - 1, owner: APP_PRINCIPAL, metadata, originSessionId };
}

/** Whether a header is from {@link placeholderFor}. */
export function isPlaceholderHeader({ owner, originSessionId, metadata }: ISessionHeader): boolean {
  return owner === APP_PRINCIPAL && originSessionId !== undefined && metadata.isUnfinishedFork === true;
}

/** Whether a session only holds the place of a fork, which is being stored or was cut off. */
export function isUnfinishedFork(listing: ISessionListing): boolean {
  return isPlaceholderHeader(listing) && listing.status === undefined;
}

/**
 * The forks that are being stored or were cut off. Each names its future owner in `metadata.forkOwner`. After a crash, some of its
 * conversation may be among its leftovers.
 */
export async function listUnfinishedForks(store: IInteractiveSessionStore): Promise<ISessionListing[]> {
  const marked = await listAll((query) => store.list(query), { owner: APP_PRINCIPAL, metadata: MARK });
  return marked.filter(isUnfinishedFork);
}
