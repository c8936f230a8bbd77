import { isHoldfastError } from '../base/errors.js';
import type { ISessionHeader } from '../session/log/header.js';
import { statusOf } from '../session/plan/make-commit.js';
import type { ISessionListing, TSessionStatus } from '../session/ports/listing.js';
import type { ICommit } from '../session/ports/store.js';
import { foldCommits } from '../session/state/restore.js';
import { initialState } from '../session/state/state.js';

/** Whether a listing needs {@link foldStatus}, because no commit has given its status. Those of format 1 never do. */
export function lacksStatus({ status, problem }: ISessionListing): boolean {
  return status === undefined && problem === undefined;
}

/**
 * Works out a session's status from all of its commits. There is none if it has no commits, or they cannot be
 * understood. The answer holds until the next commit, so cache it with the log's end.
 */
export async function foldStatus(
  header: ISessionHeader,
  commits: AsyncIterable<ICommit>,
): Promise<TSessionStatus | undefined> {
  try {
    const { state, lastCommit } = await foldCommits({ state: initialState(header) }, commits);
    return lastCommit && statusOf(state);
  } catch (error) {
    if (isHoldfastError(error, 'session_corrupt') || isHoldfastError(error, 'session_unsupported')) return undefined;
    throw error;
  }
}
