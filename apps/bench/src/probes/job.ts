import type { TDurability } from '@holdfast/store-file';
import type { TWork } from '../workload/script.js';

/** What a worker is to do. */
export type TTask =
  /** Runs a session up to a little past `turn`, and times the turns round it. */
  | { probe: 'turns'; turn: number }
  | { probe: 'deltas'; answers: number; deltasPerAnswer: number }
  | { probe: 'heap'; sessions: number }
  | { probe: 'import' }
  /** Makes a fixture in the job's folder. */
  | { probe: 'seed'; sessions: number; turns: number; isCompacted: boolean; isScheduled?: boolean }
  | { probe: 'recover' }
  | { probe: 'reopen'; turns: number; isCompacted: boolean }
  | { probe: 'list' }
  | { probe: 'sync' }
  | { probe: 'server'; sessions: number };

/** The task of one probe. */
export type TTaskOf<TProbe extends TTask['probe']> = Extract<TTask, { probe: TProbe }>;

/** Where, and on which system, a task runs. */
export interface IJob {
  /** The path of the driver's module. */
  driver: string;
  durability?: TDurability;
  /** Empty, or holding the fixture. */
  folder: string;
  /** The processor time after which a long session is given up. */
  capSeconds: number;
}

/** What one process measured, and the work that it did. */
export interface ISample {
  figures: Record<string, number>;
  work: TWork;
  /** Set when it was given up: how far it got. */
  capped?: string;
}
