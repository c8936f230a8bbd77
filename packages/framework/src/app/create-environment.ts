import { systemClock } from '@holdfast/interface/session';
import { builtInCommands } from '../features/commands/built-in-commands.js';
import { loops } from '../features/loops/loops.js';
import { planning } from '../features/plans/planning.js';
import { skills } from '../features/skills/skills.js';
import { taskCommands } from '../features/tasks/task-commands.js';
import type { IEnvironment } from '../kernel/environment.js';
import type { IAppOptions } from '../kernel/options.js';
import { SetupPool } from '../kernel/setup-pool.js';
import { MemorySessionStore } from '../memory-store/memory-session-store.js';

const DEFAULT_GRACE_MS = 10_000;

/** Fills in what the app's options leave out. */
export function createEnvironment(options: IAppOptions): IEnvironment {
  return {
    options,
    // Skills come first, so that none can take the place of a command.
    builtIns: [skills, planning, builtInCommands, taskCommands, loops],
    store: options.store ?? new MemorySessionStore(),
    clock: options.clock ?? systemClock,
    createId: options.createId ?? (() => crypto.randomUUID()),
    random: options.random ?? Math.random,
    logger: options.logger ?? console,
    graceMs: options.graceMs ?? DEFAULT_GRACE_MS,
    setups: new SetupPool(),
  };
}
