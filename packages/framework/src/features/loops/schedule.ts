import type { ILoopSpec, ISessionLoopState, TSchedule } from '@holdfast/interface/execution';
import { findRunningTask } from '@holdfast/interface/execution';
import type { ISessionState, TEntryDraft } from '@holdfast/interface/log';
import { endTask, originOf, placeOfTurn, settleTurn } from '@holdfast/interface/log';
import type { TDecide } from '@holdfast/interface/session';
import { AGENT_DRIVER_ID, createError, messageOf } from '@holdfast/interface/session';
import { Cron } from 'croner';

const DEFAULT_LIFE_MS = 7 * 86_400_000;
const DEFAULT_ITERATIONS = { goal: 20, other: 100 };

/** What the model is told along with each turn of a loop that it has a say in. */
const GUIDANCE: Partial<Record<TSchedule['type'], string>> = {
  paced: 'This repeats. Call pace_loop to choose when it next runs, or finish_loop when there is no more need.',
  goal: 'This is a goal, and you will be asked again after each turn. Call finish_loop once you have checked that it is met, or that it cannot be.',
};

function nextCronTime(
  { expression, timeZone = 'UTC' }: TSchedule & { type: 'cron' },
  after: number,
): number | undefined {
  try {
    if (expression.trim().split(/\s+/).length !== 5) throw new Error('it must have five fields');
    return new Cron(expression, { timezone: timeZone }).nextRun(new Date(after))?.getTime();
  } catch (cause) {
    const message = `"${expression}" in ${timeZone} is not a schedule: ${messageOf(cause)}. An example is "30 9 * * 1-5".`;
    throw createError('invalid_argument', message, { cause });
  }
}

/** When a loop fires after doing so now. It counts from now, so firings that were missed are not made up for. */
function timeAfter({ schedule, nextAt }: ISessionLoopState, now: number): number | null | undefined {
  switch (schedule.type) {
    case 'once':
      return undefined;
    case 'interval':
      return now + schedule.everyMs - ((now - (nextAt ?? now)) % schedule.everyMs);
    case 'cron':
      return nextCronTime(schedule, now);
    case 'paced':
      return now + schedule.maxMs;
    case 'goal':
      return null;
  }
}

function firstTime(schedule: TSchedule, now: number): number {
  if (schedule.type === 'once') return Math.max(now, schedule.at);
  if (schedule.type === 'interval') return now + schedule.everyMs;
  if (schedule.type !== 'cron') return now;

  const time = nextCronTime(schedule, now);
  if (time === undefined)
    throw createError('invalid_argument', `"${schedule.expression}" never comes round. Check its day and month.`);
  return time;
}

/** A new loop's limits and first time. Throws `invalid_argument` for one that could never fire. */
export function planLoop(
  { schedule, maxIterations, expiresAt }: ILoopSpec,
  now: number,
): Pick<ISessionLoopState, 'maxIterations' | 'expiresAt' | 'nextAt'> {
  const nextAt = firstTime(schedule, now);
  if (expiresAt !== undefined && expiresAt <= nextAt) {
    throw createError('invalid_argument', 'The loop would expire before it first fires. Give a later expiresAt.');
  }

  return {
    maxIterations: maxIterations ?? DEFAULT_ITERATIONS[schedule.type === 'goal' ? 'goal' : 'other'],
    expiresAt: expiresAt ?? nextAt + DEFAULT_LIFE_MS,
    nextAt,
  };
}

function fire(state: ISessionState, loop: ISessionLoopState, now: number): TEntryDraft[] {
  const { taskId, input, schedule } = loop;
  const iterations = loop.iterations + 1;
  const turnId = `${taskId}.${iterations}`;
  const nextAt = timeAfter(loop, now);

  const guidance = GUIDANCE[schedule.type];
  const context = `This is run ${iterations} of the loop "${taskId}". ${guidance ?? ''}`.trim();
  const waiting = state.ledger.queue.filter((turn) => turn.turnId === loop.lastTurnId);

  // Whoever starts a loop asks for each of its runs. One that the model started is part of the message that it was answering.
  const started = originOf(state, taskId, loop);
  const origin = started.id === taskId ? { ...started, run: iterations } : started;

  const drafts: TEntryDraft[] = [
    ...waiting.flatMap((turn) => settleTurn(turn, { status: 'not_run', reason: 'coalesced' })),
    { type: 'turn_queued', turnId, input, context, origin, source: 'agent-wakeup', driverId: AGENT_DRIVER_ID },
    { type: 'task_update', taskId, change: { iterations, nextAt: nextAt ?? null, lastTurnId: turnId } },
    { type: 'task_output', taskId, text: `${new Date(now).toISOString()} queued turn ${turnId}\n` },
  ];

  if (nextAt === undefined) return [...drafts, ...endTask(state, loop, 'completed', 'It has no more firings.')];
  const isLast = nextAt !== null && iterations >= loop.maxIterations;
  return isLast ? [...drafts, ...endTask(state, loop, 'completed', 'It reached its iteration limit.')] : drafts;
}

/** What a running loop needs stored now: a firing, its end, or nothing. */
export function advanceLoop(state: ISessionState, loop: ISessionLoopState, now: number): TEntryDraft[] {
  const isGoal = loop.schedule.type === 'goal';
  if (now >= loop.expiresAt)
    return endTask(state, loop, isGoal || loop.iterations === 0 ? 'failed' : 'completed', 'It expired.');

  const isDue = loop.nextAt === null ? !placeOfTurn(state, loop.lastTurnId ?? '') : loop.nextAt <= now;
  if (!isDue) return [];

  if (loop.iterations < loop.maxIterations) return fire(state, loop, now);
  return endTask(state, loop, 'failed', 'It reached its iteration limit before its goal.');
}

export const steerLoop: TDecide<'steerLoop'> = ({ taskId, delayMs, finish }, { state, now }) => {
  const loop = findRunningTask(state.ledger.tasks, taskId);
  if (loop.kind !== 'scheduled') throw createError('invalid_argument', `Task "${taskId}" is not a loop.`);
  if (finish)
    return { entries: endTask(state, loop, finish.isMet ? 'completed' : 'failed', finish.result), result: null };

  const { schedule } = loop;
  if (schedule.type !== 'paced' || delayMs === undefined)
    throw createError('invalid_argument', 'Give finish, or give delayMs for a loop that is paced.');

  const nextAt = now + Math.min(schedule.maxMs, Math.max(schedule.minMs, delayMs));
  return { entries: [{ type: 'task_update', taskId, change: { nextAt } }], result: null };
};
