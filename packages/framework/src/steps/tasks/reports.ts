import type { TBackgroundTask } from '@holdfast/interface/execution';
import { describeTask } from '@holdfast/interface/execution';
import { closePrompt, hasNewsForParent, inSequence } from '@holdfast/interface/internal';
import { endTask, type ISessionState, settingsOf, type TEntryDraft, truncateMiddle } from '@holdfast/interface/log';
import type { IUsage } from '@holdfast/interface/model';
import type { TCreateId } from '@holdfast/interface/session';
import {
  AGENT_DRIVER_ID,
  isSameJson,
  jsonObjectSchema,
  type TOperationArgs,
  type TTurnOutcome,
  toJson,
} from '@holdfast/interface/session';

const FROM_AGENT = { source: 'agent-wakeup', driverId: AGENT_DRIVER_ID } as const;

function reportOf(tasks: readonly TBackgroundTask[]): { reported: TEntryDraft; text: string } {
  const intro = 'Background work has ended. What follows is its output, not a message from the user.';

  return {
    reported: { type: 'tasks_reported', taskIds: tasks.map((task) => task.taskId) },
    text: [intro, ...tasks.map(describeTask)].join('\n\n'),
  };
}

/** One turn that tells the model of tasks that have ended since it last heard. The newest of them pays for it. */
export function wakeForTasks(tasks: readonly TBackgroundTask[], turnId: string): TEntryDraft[] {
  const { reported, text } = reportOf(tasks);
  return [reported, { type: 'turn_queued', turnId, input: text, origin: tasks.at(-1)?.origin, ...FROM_AGENT }];
}

/** Adds the results of ended tasks to the conversation, where the next turn finds them, in place of starting one. */
export function noteEndedTasks({ ledger }: ISessionState, createId: TCreateId): TEntryDraft[] {
  const tasks = ledger.tasks.filter((task) => task.isUnreported);
  if (tasks.length === 0) return [];

  const { reported, text } = reportOf(tasks);
  const message = { id: createId(), role: 'user' as const, content: [{ type: 'text' as const, text }], ...FROM_AGENT };
  return [reported, { type: 'note_queued', message }];
}

/** What a subagent has still to tell its parent: prompts that have opened or closed, and what it has used. */
export function tellParent(state: ISessionState): TEntryDraft[] {
  const { header, ledger, seq } = state;
  const { agent, parentSessionId: to } = header;
  if (!agent || to === undefined || !hasNewsForParent(state)) return [];

  const { prompts, usage, told } = ledger;
  const promptIds = prompts.map((prompt) => prompt.promptId);

  const opened = prompts.filter((prompt) => !told.promptIds.includes(prompt.promptId));
  const closed = told.promptIds.filter((promptId) => !promptIds.includes(promptId));
  const args = jsonObjectSchema.parse(toJson({ taskId: agent.taskId, opened, closed, usage }));

  return [
    { type: 'parent_told', promptIds, usage },
    { type: 'outbox_added', item: { itemId: `${agent.taskId}.report.${seq}`, to, operation: 'reportTask', args } },
  ];
}

function usageSince({ isPartial, ...total }: IUsage, before: IUsage): IUsage {
  const earlier = new Map(Object.entries(before));
  const figures = Object.entries(total).map(([name, figure]) => [
    name,
    Math.max(0, figure - Number(earlier.get(name) ?? 0)),
  ]);
  return { ...Object.fromEntries(figures), isPartial };
}

function readOutcome(outcome: TTurnOutcome): ['completed' | 'failed', string] {
  if (outcome.status === 'failed') return ['failed', outcome.error.message];
  if (outcome.status === 'not_run') return ['failed', `Its turn was ${outcome.reason}.`];
  if (outcome.stopReason === 'completed') return ['completed', outcome.response];
  return ['failed', `It stopped early (${outcome.stopReason}).\n${outcome.response}`];
}

/** Takes in a subagent's report. What it used counts even if it has been cancelled since. */
export function applyReport(state: ISessionState, report: TOperationArgs<'reportTask'>): TEntryDraft[] {
  const { taskId, opened = [], closed = [], usage, outcome } = report;
  const task = state.ledger.tasks.find((candidate) => candidate.taskId === taskId);
  if (task?.kind !== 'agent') return [];

  const spending: TEntryDraft[] =
    usage && !isSameJson(usage, task.usage)
      ? [
          {
            type: 'usage_added',
            turnId: task.turnId,
            usage: usageSince(usage, task.usage),
            childSessionId: task.sessionId,
          },
          { type: 'task_update', taskId, change: { usage } },
        ]
      : [];
  if (task.status !== 'running') return spending;

  const from = { sessionId: task.sessionId, taskId, agent: task.agent };
  const relay = (): TEntryDraft[] => [
    ...state.ledger.prompts
      .filter((prompt) => prompt.from?.taskId === taskId && closed.includes(prompt.promptId))
      .map(closePrompt),
    ...opened.map((prompt) => ({ ...prompt, from, isInline: undefined })),
  ];

  function end(current: ISessionState): TEntryDraft[] {
    if (!outcome || !task) return [];
    const [status, result] = readOutcome(outcome);
    return endTask(current, task, status, truncateMiddle(result, settingsOf(current).maxToolResultLength));
  }

  return inSequence(() => spending, relay, end)(state);
}
