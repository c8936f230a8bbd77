import type { ICommand } from '@holdfast/interface/command';
import type { TSchedule } from '@holdfast/interface/execution';
import type { TEntryDraft } from '@holdfast/interface/log';
import { readValue, runningTasks } from '@holdfast/interface/log';
import { defineValue, type IExtension, valueChange } from '@holdfast/interface/session';
import { defineTool, type ITool } from '@holdfast/interface/tool';
import { z } from 'zod';
import { listTasks } from '../tasks/task-commands.js';
import { advanceLoop, planLoop, steerLoop } from './schedule.js';

const UNIT_MS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const PACED: TSchedule = { type: 'paced', minMs: 60_000, maxMs: 3_600_000 };

/** It stays set after the loop has ended, because taking tools away again would make the provider's cache miss. */
const HAS_STEERED_LOOP = defineValue({
  name: 'holdfast-loop-tools',
  schema: z.boolean(),
  default: false,
  scope: 'ledger',
});

const LOOP_TOOLS: ITool[] = [
  defineTool({
    name: 'pace_loop',
    description: "Choose how long a paced loop waits before its next run. The wait is kept within the loop's bounds.",
    input: z.object({ taskId: z.string(), delayMs: z.int().nonnegative() }),
    effect: 'inspect',
    replay: 'safe',
    run: (args, { call }) => call('steerLoop', args).then(() => 'The next run is set.'),
  }),
  defineTool({
    name: 'finish_loop',
    description: 'End a loop or a goal, because it is met or because it cannot be.',
    input: z.object({
      taskId: z.string(),
      isMet: z.boolean(),
      result: z.string().describe('What was achieved, or what stood in the way'),
    }),
    effect: 'inspect',
    replay: 'safe',
    run: ({ taskId, ...finish }, { call, callId }) =>
      call('steerLoop', { taskId, finish }, { requestId: callId }).then(() => 'The loop has ended.'),
  }),
];

function loopCommand(
  info: Omit<ICommand, 'run'>,
  read: (args: string) => { input: string; schedule: TSchedule },
): ICommand {
  return {
    ...info,
    async run(args, { session }): Promise<string> {
      if (args === '')
        return listTasks(session.listLoops(), `There are no loops. Start one with /${info.name} ${info.argumentHint}.`);

      const { taskId, maxIterations } = await session.startLoop(read(args));
      return `Started, for at most ${maxIterations} runs. Stop it with /tasks cancel ${taskId}`;
    },
  };
}

const loop = loopCommand(
  {
    name: 'loop',
    description: "Repeat a prompt at an interval such as 5m, or at the model's own pace",
    argumentHint: '[INTERVAL] PROMPT',
  },
  (args) => {
    const [, count, unit = '', input = ''] = /^(\d+)([smhd])(?:\s+(.*))?$/s.exec(args) ?? [];
    return count
      ? { input, schedule: { type: 'interval', everyMs: Number(count) * (UNIT_MS[unit] ?? 0) } }
      : { input: args, schedule: PACED };
  },
);

const goal = loopCommand(
  { name: 'goal', description: 'Keep working until a goal is met', argumentHint: 'GOAL' },
  (input) => ({
    input,
    schedule: { type: 'goal' },
  }),
);

/** Fires schedules and loops, and gives the model a say in those that it steers. Every session has it. */
export const loops: IExtension = {
  name: 'holdfast-loops',
  commands: [loop, goal],
  tools: LOOP_TOOLS.map((tool) => ({ ...tool, offeredWhile: HAS_STEERED_LOOP.name })),
  operations: { steerLoop },
  planLoop,

  due(state, now, canRun): TEntryDraft[] {
    const running = runningTasks(state).filter((task) => task.kind === 'scheduled');
    const isSteered = running.some(({ schedule }) => schedule.type === 'paced' || schedule.type === 'goal');
    if (isSteered && !readValue(state, HAS_STEERED_LOOP)) return [valueChange(HAS_STEERED_LOOP, true)];

    // A firing that had to wait for its context would hold up every other turn.
    return running
      .filter((each) => canRun(each.origin) || now >= each.expiresAt)
      .flatMap((each) => advanceLoop(state, each, now));
  },
};
