import type { TReportRepeated } from '@holdfast/interface/host';
import type { IHoldfastError } from '@holdfast/interface/session';

/** What wakes a cluster's sessions. Every process of the cluster has one. */
export interface IClusterScheduler {
  /** Sees to it that some worker makes an attempt at the session, which starts after this call. */
  wake(sessionId: string): Promise<void>;
  /** Rejects while it can wake nothing. */
  ping(): Promise<void>;
  /** The error that says that it cannot be used, for this reason. */
  unavailableError(reason: string): IHoldfastError;
  close(): Promise<void>;
}

/** The scheduler of a process that runs sessions too. */
export interface IWorkerScheduler extends IClusterScheduler {
  /** What a message calls its workers, such as "replicas". Workers whose names differ cannot share a schema. */
  readonly name: string;
  /** Starts giving sessions to a worker. An attempt that fails, or whose worker dies, must be followed by another. */
  assignTo(worker: IWorker): Promise<IAssigning>;
}

/** A scheduler's giving of sessions to one worker. */
export interface IAssigning {
  /** Settles once it has stopped and its attempts have ended. It rejects if it stopped for a failure. */
  readonly stopped: Promise<void>;
  /** Starts no more attempts. */
  stop(): void;
}

/**
 * An attempt's right to its session. A `token` is the time at which the scheduler chose this worker, and takes the session
 * from any attempt with an earlier one. A `holder` is the worker's lease, and takes only a session that no live lease holds.
 */
export type TClaim = { token: number } | { holder: string };

/** A process that runs sessions, as its scheduler sees it. */
export interface IWorker {
  /** What the table `cluster_placements` calls it. */
  readonly id: string;
  /** How many more sessions it has room for. It is negative while its places are overdrawn. */
  readonly freePlaces: number;
  /** Sets what is called when a place becomes free. */
  onVacancy(callback: () => void): void;
  /** Whether a request that ends work waits for a worker. Its session needs no place. */
  hasWaitingStop(): Promise<boolean>;
  /** Gives stored sessions whose wake time has come and that nobody runs. No worker is given them again for a while. */
  takeDue(limit: number): AsyncIterable<string>;
  /** Runs a session until it is idle. */
  attempt(sessionId: string, claim: TClaim): IAttempt;
  /** Reports a failure that is tried again. */
  readonly reportRepeated: TReportRepeated;
}

/** One run of one session on one worker. */
export interface IAttempt {
  /**
   * Gives the delay in ms until the session needs its next attempt, which is 0 if there was no room for it, or `null` if it
   * needs none. A failure has been reported when it rejects.
   */
  readonly ended: Promise<number | null>;
  /** Lets go of the session without ending its work, so that another attempt can resume it. */
  stop(): void;
  /** Says that the session may have been given to another worker. The attempt goes on until it finds that it has. */
  doubt(): void;
}
