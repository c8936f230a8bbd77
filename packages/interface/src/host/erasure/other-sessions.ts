import { entriesOf } from '../../session/log/commits.js';
import { APP_PRINCIPAL, type ISessionHeader } from '../../session/log/header.js';
import { type ISessionListing, listAll } from '../../session/ports/listing.js';
import type { IInteractiveSessionStore } from '../../session/ports/store.js';
import { isPlaceholderHeader, isUnfinishedFork } from '../fork-placeholder.js';

/** The session that one was forked from or started by. For a fork of format 1, only its first commit says. */
async function originOf(
  store: IInteractiveSessionStore,
  { sessionId, parentSessionId, originSessionId, problem }: ISessionListing,
): Promise<string | undefined> {
  if (originSessionId !== undefined) return originSessionId;
  if (problem || !sessionId.startsWith('fork-')) return parentSessionId;

  for await (const commit of store.readCommits(sessionId, { to: 1 })) {
    return entriesOf(sessionId, commit).find((entry) => entry.type === 'branch_event')?.from;
  }
  return undefined;
}

/**
 * The other sessions of an owner, the forks that staff have made of them, and those whose owner cannot be read. The
 * placeholders of their forks are given with the origin's owner and metadata, so that the same callers reach them.
 */
export async function listOthers(
  store: IInteractiveSessionStore,
  { sessionId, owner, metadata }: ISessionHeader,
): Promise<ISessionListing[]> {
  const list: IInteractiveSessionStore['list'] = (query) => store.list(query);

  // The app's sessions are listed first, so that a placeholder which becomes a fork meanwhile is seen as one or the other.
  const ofApp = await listAll(list, { owner: APP_PRINCIPAL });
  const owned = (await listAll(list, { owner })).filter((listing) => !isUnfinishedFork(listing));
  const unknown = ofApp.filter(({ problem }) => problem);
  const found = new Map([...owned, ...unknown].map((listing) => [listing.sessionId, listing]));

  // Only a scope lets another principal fork a session, and a fork has its origin's metadata.
  const inScope = Object.keys(metadata).length > 0 ? await listAll(list, { metadata }) : [];
  for (const listing of inScope
    .filter((each) => each.owner !== owner)
    .sort((first, second) => first.createdAt - second.createdAt)) {
    if (found.has((await originOf(store, listing)) ?? '')) found.set(listing.sessionId, listing);
  }

  // One that has been opened since, as by an erasure that was cut short, still has its leftovers.
  for (const listing of ofApp.filter(isPlaceholderHeader)) {
    const isOwners = listing.metadata.forkOwner === owner;
    const origin = found.get(listing.originSessionId ?? '') ?? (isOwners ? { owner, metadata } : undefined);
    if (origin) found.set(listing.sessionId, { ...listing, owner: origin.owner, metadata: origin.metadata });
  }

  found.delete(sessionId);
  return [...found.values()];
}
