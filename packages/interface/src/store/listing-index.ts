import {
  type ISessionListing,
  type ISessionListingPage,
  type ISessionQuery,
  newestFirst,
  pageSorted,
} from '../session/ports/listing.js';

/** A store's listings, kept in order, so that reading every page costs no more than reading each listing once. */
export class ListingIndex {
  readonly #listings = new Map<string, ISessionListing>();
  readonly #changed = new Set<string>();
  #sorted: ISessionListing[] = [];

  /** Adds a session's listing, or replaces it. Do not change the object afterwards. */
  set(listing: ISessionListing): void {
    this.#listings.set(listing.sessionId, listing);
    this.#changed.add(listing.sessionId);
  }

  /** Removes a session's listing, if there is one. */
  delete(sessionId: string): void {
    if (this.#listings.delete(sessionId)) this.#changed.add(sessionId);
  }

  /** Answers a query, with copies that the caller may change. */
  page(query?: ISessionQuery): ISessionListingPage {
    if (this.#changed.size > 0) {
      const unchanged = this.#sorted.filter(({ sessionId }) => !this.#changed.has(sessionId));
      const changed = [...this.#changed].flatMap((sessionId) => this.#listings.get(sessionId) ?? []);

      // Sorting takes one pass over a part that is in order already.
      this.#sorted = [...changed, ...unchanged].sort(newestFirst);
      this.#changed.clear();
    }

    return JSON.parse(JSON.stringify(pageSorted(this.#sorted, query)));
  }
}
