import { isHoldfastError } from '../base/errors.js';
import { entriesOf, messageAddedBy } from '../session/log/commits.js';
import type { TEntry } from '../session/log/entries.js';
import type { ILogGap, ISessionProblem, IVerifyReport } from '../session/ports/maintenance.js';
import type { ICommit } from '../session/ports/store.js';

/** The commit's entries or, if its bytes are whole but they make no sense, the gap that it amounts to. */
export function readEntries(sessionId: string, commit: ICommit): TEntry[] | ILogGap {
  try {
    return entriesOf(sessionId, commit);
  } catch (error) {
    if (!isHoldfastError(error, 'session_corrupt')) throw error;
    return { location: String(error.details?.location), problem: String(error.details?.problem) };
  }
}

/** The blobs of a commit that follows a gap. A message's files may have come with an earlier commit, which is lost. */
export function blobsAfterGap(commit: ICommit, entries: TEntry[]): string[] {
  const files = entries.flatMap((entry) =>
    (messageAddedBy(entry)?.content ?? []).flatMap((part) => (part.type === 'file' ? part.hash : [])),
  );
  return [...new Set([...(commit.blobs ?? []), ...files])];
}

/** Makes the report for `verify` from what a store finds as it reads all of a log. */
export class LogVerifier {
  /** What is wrong with the log so far. */
  readonly problems: ISessionProblem[] = [];
  /** The hashes of the blobs that the readable commits refer to. */
  readonly blobs = new Set<string>();
  #commits = 0;

  constructor(private readonly sessionId: string) {}

  /** Counts a readable commit, and validates its entries. Throws `session_unsupported` for those of a newer version. */
  addCommit(commit: ICommit, location: string): void {
    const read = readEntries(this.sessionId, commit);
    if (!Array.isArray(read)) this.addGap({ location, problem: `${read.location} is not valid (${read.problem})` });

    this.#commits++;
    const hashes = this.problems.length > 0 && Array.isArray(read) ? blobsAfterGap(commit, read) : commit.blobs;
    for (const hash of hashes ?? []) this.blobs.add(hash);
  }

  /** Notes damage. Of several problems in one place, the first is reported. */
  addGap({ location, problem }: ILogGap): void {
    if (this.problems.at(-1)?.location !== location) this.problems.push({ part: 'log', location, problem });
  }

  /** Asks the store what is wrong with each blob, if anything, and gives the report. */
  async report(findBlobProblem: (hash: string) => Promise<ISessionProblem | undefined>): Promise<IVerifyReport> {
    const problems = [...this.problems];
    for (const hash of this.blobs) {
      const problem = await findBlobProblem(hash);
      if (problem) problems.push(problem);
    }

    return { commits: this.#commits, blobs: this.blobs.size, problems };
  }
}
