import { workFilterSchema } from '@holdfast/interface/host';
import type { IClock, IWorkFilter } from '@holdfast/interface/session';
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
  let result: IRunUntilIdleResult | undefined;

  async function work(): Promise<void> {
    for (let isIdle = false; !isIdle; ) {
      await scheduler.takeUpDue(filter, late.signal);
      if (late.signal.aborted) return;

      isIdle = scheduler.queue.isIdle && host.listBusy().length === 0;
      await scheduler.queue.whenIdle();
      await host.whenAllIdle();
    }

    const next = Math.min(await scheduler.findNextWake(filter), host.nextLoadedWake());
    result = { isIdle: true, nextWakeAt: next === Infinity ? null : Math.max(next, clock.now()) };
  }

  scheduler.queue.resume();
  try {
    await (deadline === undefined ? work() : withinTime(work(), clock, deadline - clock.now()));
    return result ?? { isIdle: false, nextWakeAt: clock.now() };
  } finally {
    late.abort();
    await suspendBusy(host, scheduler, clock);
    // An app that watches is no process that ends.
    if (scheduler.isWatching) scheduler.queue.resume();
  }
}

/** A session that is being suspended may still open another, to deliver a message. */
async function suspendBusy(host: IRunHost, scheduler: TimerScheduler, clock: IClock): Promise<void> {
  const suspended = new Set<string>();
  scheduler.queue.pause();

  for (let busy = host.listBusy(); busy.length > 0; busy = host.listBusy()) {
    for (const sessionId of busy) suspended.add(sessionId);
    await Promise.all(busy.map((sessionId) => host.suspendSession(sessionId)));
  }

  // They stay this app's to look after, whatever the next filter is. Pausing again keeps them from starting.
  for (const sessionId of suspended) scheduler.wakeAt(sessionId, clock.now());
  scheduler.queue.pause();
}
