import { callSafely, limitRepeats } from '@holdfast/interface/host';
import { systemClock } from '@holdfast/interface/session';
import { builtInCommands } from '../features/commands/built-in-commands.js';
import { loops } from '../features/loops/loops.js';
import { planning } from '../features/plans/planning.js';
import { skills } from '../features/skills/skills.js';
import { taskCommands } from '../features/tasks/task-commands.js';
import { AlarmKeeper } from '../kernel/alarm.js';
import { captureOutsideRequests } from '../kernel/async-context.js';
import { BudgetClient } from '../kernel/budget-client.js';
import type { IEnvironment } from '../kernel/environment.js';
import { reportError } from '../kernel/environment.js';
import type { IAppOptions, ILogger } from '../kernel/options.js';
import { SetupPool } from '../kernel/setup-pool.js';
import { MemorySessionStore } from '../memory-store/memory-session-store.js';

const DEFAULT_GRACE_MS = 10_000;

/** What a logger throws goes to the console, so that it cannot break the work that was being logged. */
function safeLogger(logger: ILogger): ILogger {
  const write = (level: keyof ILogger, ...parts: Parameters<ILogger['error']>): void =>
    callSafely(
      (failure) => console.error(...parts, '\nThe logger failed:', failure),
      () => logger[level](...parts),
    );

  return { debug: write.bind(null, 'debug'), warn: write.bind(null, 'warn'), error: write.bind(null, 'error') };
}

/** Fills in what the app's options leave out. */
export function createEnvironment(options: IAppOptions, onStored: IEnvironment['onStored']): IEnvironment {
  const logger = safeLogger(options.logger ?? console);
  const clock = options.clock ?? systemClock;
  const reportRepeated = limitRepeats((error) => reportError(logger, [options], error), clock);

  return {
    options,
    // Skills come first, so that none can take the place of a command.
    builtIns: [skills, planning, builtInCommands, taskCommands, loops],
    store: options.store ?? new MemorySessionStore(),
    clock,
    createId: options.createId ?? (() => crypto.randomUUID()),
    random: options.random ?? Math.random,
    logger,
    reportRepeated,
    access: { can: options.can, report: reportRepeated },
    budget: options.budget && new BudgetClient(options.budget, clock, reportRepeated),
    alarm: options.alarm && new AlarmKeeper(options.alarm, clock, reportRepeated),
    runOutsideRequests: captureOutsideRequests(),
    graceMs: options.graceMs ?? DEFAULT_GRACE_MS,
    setups: new SetupPool(),
    forking: new Map(),
    onStored,
  };
}
