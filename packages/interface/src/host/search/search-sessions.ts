import { createError, isHoldfastError, parseRequest } from '../../base/errors.js';
import { entriesOf } from '../../session/log/commits.js';
import type { ICaller } from '../../session/ports/host.js';
import type { ISessionListingPage, ISessionQuery } from '../../session/ports/listing.js';
import {
  type ISearchPage,
  type ISearchQuery,
  type ISnippet,
  searchQuerySchema,
  wordsOf,
} from '../../session/ports/search.js';
import type { IInteractiveSessionStore } from '../../session/ports/store.js';
import { loadRecord } from '../../session/ports/store.js';
import { restoreSession } from '../../session/state/restore.js';
import { type IAccessPolicy, listFor, listingSourceOf } from '../callers.js';
import { viewEntry } from '../chat/view-log.js';
import type { TTools } from '../chat/view-messages.js';
import { SnippetFinder } from './snippets.js';

const DEFAULT_LIMIT = 20;

/** The snippets of a session that has all the words. */
async function searchLog(
  store: IInteractiveSessionStore,
  sessionId: string,
  text: string,
  isChat: boolean,
): Promise<ISnippet[] | undefined> {
  const finder = new SnippetFinder(text);
  const tools = isChat ? await latestTools(store, sessionId) : [];

  for await (const commit of store.readCommits(sessionId)) {
    for (const entry of entriesOf(sessionId, commit)) finder.add(isChat ? viewEntry(entry, tools) : entry);
  }
  return finder.hasAll ? finder.snippets : undefined;
}

/** What a `chat` caller sees of any call goes by what its tool says now. */
async function latestTools(store: IInteractiveSessionStore, sessionId: string): Promise<TTools> {
  return (await restoreSession(store, await loadRecord(store, sessionId))).state.ledger.setup.tools;
}

/** A page of the sessions in which a caller can see all of some words. */
export async function searchFor(
  caller: ICaller | undefined,
  store: IInteractiveSessionStore,
  query: ISearchQuery,
  policy: IAccessPolicy,
): Promise<ISearchPage> {
  const { text, limit = DEFAULT_LIMIT, cursor, ...filters } = parseRequest(searchQuerySchema, query, 'search');
  const search = store.search?.bind(store);
  if (!search) throw createError('capability_unavailable', 'This store cannot search conversations.');

  // The store's index also has what is hidden from a `chat` caller, and a cursor from it would tell of that.
  const isChat = caller?.access === 'chat';
  const words = wordsOf(text);
  const list = (asked: ISessionQuery = {}): Promise<ISessionListingPage> =>
    isChat ? store.list(asked) : search({ ...asked, words });

  const source = { ...listingSourceOf(store), list };
  const page: ISearchPage = { sessions: [], unreadable: [] };
  let nextCursor = cursor;

  do {
    const room = limit - page.sessions.length;
    const candidates = await listFor(caller, source, { ...filters, limit: room, cursor: nextCursor }, policy);
    nextCursor = candidates.nextCursor;

    for (const listing of candidates.sessions) {
      try {
        const snippets = await searchLog(store, listing.sessionId, text, isChat);
        if (snippets) page.sessions.push({ ...listing, snippets });
      } catch (error) {
        if (isHoldfastError(error, 'session_not_found')) continue;
        if (!isHoldfastError(error, 'session_corrupt', 'session_unsupported', 'session_locked')) throw error;
        page.unreadable.push(listing.sessionId);
      }
    }
  } while (nextCursor !== undefined && page.sessions.length < limit);

  return nextCursor === undefined ? page : { ...page, nextCursor };
}
