import { workFilterSchema } from '@holdfast/interface/host';
import type { IWorkFilter } from '@holdfast/interface/session';
import { createError, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { withinTime } from '../kernel/bounded-wait.js';
import type { IEnvironment } from '../kernel/environment.js';
import type { TimerScheduler } from './scheduler.js';

/** The options of `app.runUntilIdle`. */
export interface IRunUntilIdleOptions extends IWorkFilter {
  /** When to suspend what is still running, in milliseconds since the epoch. Running tools then get `graceMs` more. */
  deadline?: number;
}

/** What `app.runUntilIdle` leaves. */
export interface IRunUntilIdleResult {
  /** False if the deadline came first. */
  isIdle: boolean;
  /** When to call it again, which is now if work is left. It is `null` if nothing is scheduled. */
  nextWakeAt: number | null;
}

/** One that is smaller is a duration that was given by mistake. */
const EARLIEST_DEADLINE = Date.UTC(1971, 0);

const optionsSchema = workFilterSchema.extend({ deadline: z.number().optional() });

/** What the run needs of its host. */
export interface IRunHost {
  /** The loaded sessions that are doing something. */
  listBusy(): string[];
  /** When a session that stays loaded next has work. */
  nextLoadedWake(): number;

  whenAllIdle(): Promise<void>;
  suspendSession(sessionId: string): Promise<void>;
}

/** Runs what is due until nothing is or the deadline comes, and leaves no timer. */
export async function runUntilIdle(
  { clock }: IEnvironment,
  host: IRunHost,
  scheduler: TimerScheduler,
  options: IRunUntilIdleOptions,
): Promise<IRunUntilIdleResult> {
  const { deadline, ...filter } = parseArgument(optionsSchema, options, 'options for runUntilIdle');
  if (deadline !== undefined && deadline < EARLIEST_DEADLINE && clock.now() > EARLIEST_DEADLINE)
    throw createError('invalid_argument', `The deadline is a time, not a duration. Give Date.now() + ${deadline}.`);

  const late = new AbortController();
  let isIdle = false;

  async function work(): Promise<void> {
    while (!isIdle && !late.signal.aborted) {
      await scheduler.takeUpDue(filter, late.signal);
      const foundNothing = scheduler.queue.isIdle && host.listBusy().length === 0;

      await scheduler.queue.whenIdle();
      await host.whenAllIdle();
      isIdle = foundNothing && !late.signal.aborted;
    }
  }

  try {
    await (deadline === undefined ? work() : withinTime(work(), clock, deadline - clock.now()));
  } finally {
    late.abort();
    if (!isIdle) await suspendBusy(host, scheduler);
  }

  const next = Math.min(
    host.nextLoadedWake(),
    await scheduler.findNextWake(filter).finally(() => scheduler.queue.clear()),
  );
  return { isIdle, nextWakeAt: next === Infinity ? null : Math.max(next, clock.now()) };
}

/** A session that is being suspended may still open another, to deliver a message. */
async function suspendBusy(host: IRunHost, scheduler: TimerScheduler): Promise<void> {
  do {
    scheduler.queue.clear();
    await Promise.all(host.listBusy().map((sessionId) => host.suspendSession(sessionId)));
  } while (host.listBusy().length > 0);
}
