import type { IAgentDefinition, IAgentInfo } from '@holdfast/interface/execution';
import { describeTask, scheduleSchema, selectTasks } from '@holdfast/interface/execution';
import type { IExtension } from '@holdfast/interface/session';
import { defineTool, type ITool, suspend, type TResumption, toolResult } from '@holdfast/interface/tool';
import { z } from 'zod';

const taskId = z.string();
const group = z.string().min(1).optional().describe('A name by which to wait for several tasks together');

function tasksIn(resumption: TResumption): (TResumption & { type: 'tasks' })['tasks'] {
  return resumption.type === 'tasks' ? resumption.tasks : [];
}

/** Safe to repeat after a crash, because the call's id is the request's. Its effect is to inspect: what the agent does is judged there. */
function agentTool(agents: readonly IAgentInfo[]): ITool {
  const catalogue = agents.map(({ name, description }) => `- ${name}: ${description}`).join('\n');

  return defineTool({
    name: 'agent',
    description: `Hand a task to a subagent, which sees nothing of this conversation. Several can run at once.\n${catalogue}`,
    input: z.object({
      // Checked when it starts and not here, so that a call still resumes after its agent has been renamed.
      agent: z.string().meta({ enum: agents.map(({ name }) => name) }),
      task: z.string().min(1).describe('All that the agent needs to know'),
      background: z.boolean().optional().describe('Go on at once, and be told when it has finished'),
      group,
    }),
    effect: 'inspect',
    replay: 'safe',
    subjects: ({ agent }) => [{ kind: 'command', value: agent }],

    async run({ agent, task: input, background, group: name }, { call, callId, turnId }): Promise<unknown> {
      const spec = { kind: 'agent' as const, agent, input, group: name, turnId: background ? undefined : turnId };
      const task = await call('startBackgroundTask', { task: spec }, { requestId: callId });
      return background ? describeTask(task) : suspend({ type: 'tasks', taskIds: [task.taskId], mode: 'all' });
    },

    resume(_input, resumption): unknown {
      const [task] = tasksIn(resumption);
      return toolResult({ text: task?.result ?? 'The agent was cancelled.', isError: task?.status !== 'completed' });
    },
  });
}

/** The model gives a time as a date, which it gets right more often than a count of milliseconds. */
const modelSchedule = z.union([
  z.object({ type: z.literal('once'), at: z.iso.datetime({ offset: true }).transform((at) => Date.parse(at)) }),
  z.object({ type: z.literal('after'), delayMs: z.int().nonnegative() }),
  ...scheduleSchema.options.slice(1),
]);

const taskTools = (): ITool[] => [
  defineTool({
    name: 'schedule',
    description: 'Give yourself a turn later: once, at an interval, by cron, at your own pace, or until a goal is met.',
    input: z.object({
      input: z.string().min(1),
      schedule: modelSchedule,
      maxIterations: z.int().positive().optional(),
    }),
    effect: 'execute',
    replay: 'safe',
    async run({ schedule: given, ...rest }, { call, callId, now }): Promise<string> {
      const schedule = given.type === 'after' ? { type: 'once' as const, at: now() + given.delayMs } : given;
      return describeTask(
        await call('startBackgroundTask', { task: { kind: 'scheduled', schedule, ...rest } }, { requestId: callId }),
      );
    },
  }),
  defineTool({
    name: 'list_tasks',
    description: 'List the background tasks and loops.',
    input: z.object({}),
    effect: 'inspect',
    replay: 'safe',
    run: (_input, { getState }) =>
      getState()
        .tasks.map((task) => describeTask({ ...task, result: undefined }))
        .join('\n') || 'There are none.',
  }),
  defineTool({
    name: 'read_task_log',
    description: "Read a task's output so far. Pass the cursor from the last page to get what follows.",
    input: z.object({ taskId, cursor: z.int().positive().optional() }),
    effect: 'inspect',
    replay: 'safe',
    run: (args, { call }) => call('readBackgroundTaskLog', args),
  }),
  defineTool({
    name: 'wait_tasks',
    description:
      'Wait for all or any of some tasks, and get their results. Name none to wait for all that are running.',
    input: z.object({ taskIds: z.array(taskId).optional(), group, mode: z.enum(['all', 'any']).optional() }),
    effect: 'inspect',
    replay: 'safe',
    run: (selection, { getState }) => suspend({ type: 'tasks', ...selectTasks(getState().tasks, selection) }),
    resume: (_input, resumption) => tasksIn(resumption).map(describeTask).join('\n\n') || 'No task was running.',
  }),
  defineTool({
    name: 'send_to_task',
    description:
      "Steer a running agent, or write to a process's standard input. End a line for a process with a newline.",
    input: z.object({ taskId, input: z.string().min(1) }),
    effect: 'execute',
    run: (args, { call }) => call('sendBackgroundTask', args).then(() => 'Sent.'),
  }),
  defineTool({
    name: 'cancel_task',
    description: 'Stop a background task or a loop.',
    input: z.object({ taskId }),
    effect: 'modify',
    replay: 'safe',
    run: (args, { call }) => call('cancelBackgroundTask', args).then(() => 'It is no longer running.'),
  }),
  defineTool({
    name: 'send_message',
    description:
      'Send a message to another session, or to the parent of this one if you name none. It starts a turn there.',
    input: z.object({ sessionId: z.string().optional(), input: z.string().min(1) }),
    effect: 'execute',
    replay: 'safe',
    subjects: ({ sessionId = 'parent' }) => [{ kind: 'command', value: sessionId }],
    async run({ sessionId, input }, { call, callId }): Promise<string> {
      const once = { requestId: callId };
      await (sessionId === undefined
        ? call('notifyParent', { input }, once)
        : call('sendToPeer', { sessionId, input }, once));
      return 'It will be delivered.';
    },
  }),
];

/** Gives the model tools for subagents, schedules, tasks and messages. Callers can start tasks without it. */
export function backgroundWork<TContext = unknown>({
  agents = [],
}: {
  agents?: readonly IAgentDefinition<TContext>[];
} = {}): IExtension<TContext> {
  const always = taskTools();

  return {
    name: 'background-work',
    agents,
    tools({ listAgents }): ITool[] {
      const known = listAgents();
      return known.length > 0 ? [agentTool(known), ...always] : always;
    },
  };
}
