import type { IErrorData } from '../base/errors.js';
import { type ISessionQuery, sessionQuerySchema } from '../session/ports/listing.js';

/** Which stored sessions a host looks after. Every field that is given must match. */
export interface IWorkFilter extends Pick<ISessionQuery, 'owner' | 'cwd' | 'metadata'> {}

/** Validates an {@link IWorkFilter}. */
export const workFilterSchema = sessionQuerySchema.pick({ owner: true, cwd: true, metadata: true });

/** Something that keeps failing, and is still being tried. */
export interface IOngoingFailure {
  /** Left out if it is the store as a whole that fails. */
  sessionId?: string;
  /** The latest error. */
  error: IErrorData;
  attempts: number;
  /** When it first failed. */
  since: number;
}

/** How a host is keeping up with its work. */
export interface IHostHealth {
  /** False while the store is failing, and once the host has closed. */
  isReady: boolean;
  /** Sessions that have work now, and that no process is running. */
  dueCount: number;
  /** How long the oldest of them has been due, or 0. */
  lateMs: number;
  failures: IOngoingFailure[];
}

/**
 * The scheduler port: what has a host's sessions opened when they have work. The store's wake times are the truth. A
 * scheduler compares them with what is running, and closes the difference again and again, so a lost hint costs only time.
 */
export interface IScheduler {
  /** A hint that a session which is not loaded has work at this time. `null` says that it needs no wake-up. */
  wakeAt(sessionId: string, time: number | null): void;
  /** Takes up the stored work that matches, and keeps watching for more. It gives the ids of the sessions that it took up. */
  watch(filter: IWorkFilter): Promise<string[]>;
  getHealth(): Promise<IHostHealth>;
  /** Stops watching, and wakes nothing more. */
  close(): void;
}
