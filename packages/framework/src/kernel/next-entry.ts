import type { TEntry } from '@holdfast/interface/log';
import { untilAborted } from './bounded-wait.js';
import { deferred } from './deferred.js';
import type { TParts } from './session-runtime.js';

/** Resolves with what `pick` gives for the first entry to be stored for which it gives anything. Rejects if the session closes. */
export function nextEntry<TPicked>(
  { feed, phase }: TParts<'feed' | 'phase'>,
  pick: (entry: TEntry) => TPicked | false,
): Promise<TPicked> {
  const found = deferred<TPicked>();

  const stopFollowing = feed.follow((update) => {
    for (const entry of update.type === 'commit' ? update.entries : []) {
      const picked = pick(entry);
      if (picked !== false) found.resolve(picked);
    }
  });
  return untilAborted(found.promise, phase.signal).finally(stopFollowing);
}
