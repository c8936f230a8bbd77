import type { IAccessPolicy, TReportRepeated } from '@holdfast/interface/host';
import { callSafely } from '@holdfast/interface/host';
import type {
  IClock,
  IExtension,
  IInteractiveSessionStore,
  TCreateId,
  TReportError,
  TSessionEvent,
} from '@holdfast/interface/session';
import type { AlarmKeeper } from './alarm.js';
import type { TRunInContext } from './async-context.js';
import type { BudgetClient } from './budget-client.js';
import type { IAppOptions, ILogger, ISessionCallbacks } from './options.js';
import type { SetupPool } from './setup-pool.js';

/** What all the sessions of one app share. */
export interface IEnvironment {
  options: IAppOptions;
  /** Every session has these, unless an extension of the same name takes their place. */
  builtIns: readonly IExtension[];
  store: IInteractiveSessionStore;
  clock: IClock;
  createId: TCreateId;
  random(): number;
  logger: ILogger;
  /** For a failure that is tried again and again. */
  reportRepeated: TReportRepeated;
  access: IAccessPolicy;
  budget: BudgetClient | undefined;
  alarm: AlarmKeeper | undefined;
  /** Runs work that no request asked for. */
  runOutsideRequests: TRunInContext;
  graceMs: number;
  setups: SetupPool;
  /** The forks that are being stored, by id. An erasure and a retry wait for them. */
  forking: Map<string, Promise<void>>;
  /** Hears of each entry that a session stores, before the `onEvent` callbacks do. */
  onStored(event: TSessionEvent, sessionId: string): void;
}

/** Sends a failure to each `onError` or, if there is none, to the logger. */
export function reportError(logger: ILogger, callbacks: readonly ISessionCallbacks[], error: unknown): void {
  const log: TReportError = (failure) => logger.error('Holdfast:', failure);
  if (callbacks.every(({ onError }) => !onError)) log(error);

  for (const { onError } of callbacks) callSafely(log, onError, error);
}
