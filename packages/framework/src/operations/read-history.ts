import { entriesOf, type TEntry } from '@holdfast/interface/log';
import { toBase64 } from '@holdfast/interface/session';
import { readBlobOf } from '../kernel/attachments.js';
import type { TQuery } from './operation.js';

const DEFAULT_LIMIT = 200;

export const readHistory: TQuery<'readHistory'> = async (
  { before = Infinity, limit = DEFAULT_LIMIT },
  { store, state },
) => {
  const { sessionId } = state.header;
  const to = Math.min(before - 1, state.seq);
  const entries: TEntry[] = [];

  // A range finds only the commits that start in it, so it widens until it has found one.
  for (let width = limit; entries.length === 0 && to > 0; width *= 2) {
    const from = Math.max(1, to - width + 1);
    for await (const commit of store.readCommits(sessionId, { from, to })) {
      for (const entry of entriesOf(sessionId, commit)) if (entry.seq <= to) entries.push(entry);
    }
    if (from === 1) break;
  }

  const first = entries[0]?.seq ?? 1;
  return first > 1 ? { entries, before: first } : { entries };
};

export const readBlob: TQuery<'readBlob'> = async ({ hash }, { store, state }) => ({
  data: toBase64(await readBlobOf(store, state, hash)),
});
