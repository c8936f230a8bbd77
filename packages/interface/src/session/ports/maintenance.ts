/** A place in a log where commits could not be read. */
export interface ILogGap {
  location: string;
  problem: string;
}

/** Something that is wrong with a stored session, and where. */
export interface ISessionProblem extends ILogGap {
  /** A repair mends the log. A blob comes back only from a backup, or by attaching the same file again. */
  part: 'log' | 'blob';
}

/** What a store found when it read all of a session. */
export interface IVerifyReport {
  /** How many commits can be read. */
  commits: number;
  /** How many blobs they refer to. */
  blobs: number;
  /** Empty when the session is sound. */
  problems: ISessionProblem[];
  /** An unfinished last commit. It was never acknowledged, so it is no damage, and opening sets it aside. */
  tornTail?: { bytes: number };
}

/** What a store's repair found and did. */
export interface IRepairReport {
  /** How many commits could be read. */
  commits: number;
  /** What was wrong. Those in the log are now mended, and those in blobs remain. */
  problems: ISessionProblem[];
  /** Where the damaged log is kept. Left out when the log was sound, and so was not touched. */
  keptAt?: string;
  /** Set when no copy of the header could be read. The session then belongs to the app, with no folder or metadata. */
  isHeaderLost?: true;
}
