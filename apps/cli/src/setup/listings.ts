import type { ISessionListing, ISessionListingPage, ISessionQuery } from '@holdfast/interface/session';

/** Every page of a store's or a host's listing. */
export async function listAll(
  list: (query: ISessionQuery) => Promise<ISessionListingPage>,
  query: ISessionQuery = {},
): Promise<ISessionListing[]> {
  const listings: ISessionListing[] = [];
  let cursor: string | undefined;

  do {
    const page = await list({ ...query, limit: 1000, cursor });
    listings.push(...page.sessions);
    cursor = page.nextCursor;
  } while (cursor !== undefined);

  return listings;
}
