import type { ICommand } from '@holdfast/interface/command';
import type { TBackgroundTask } from '@holdfast/interface/execution';
import type { IExtension } from '@holdfast/interface/session';
import { createError } from '@holdfast/interface/session';

/** Tasks as lines of text. */
export function listTasks(tasks: readonly TBackgroundTask[], empty: string): string {
  return (
    tasks.map(({ taskId, kind, status, description }) => `${taskId}  ${kind}  ${status}  ${description}`).join('\n') ||
    empty
  );
}

const tasks: ICommand = {
  name: 'tasks',
  description: 'List the background tasks, read the log of one, or cancel one',
  argumentHint: '[log ID | cancel ID]',

  async run(args, { session }): Promise<string> {
    const [verb = '', taskId = '', ...rest] = args.split(/\s+/);
    if (verb === '') return listTasks(session.listBackgroundTasks(), 'There are no background tasks.');
    if (taskId === '' || rest.length > 0 || !['log', 'cancel'].includes(verb)) {
      throw createError('invalid_argument', 'Use /tasks, /tasks log ID or /tasks cancel ID.');
    }

    if (verb === 'log') return (await session.readBackgroundTaskLog(taskId)).text || 'It has no output yet.';
    await session.cancelBackgroundTask(taskId);
    return `Task ${taskId} is no longer running.`;
  },

  complete: (_args, { session }) =>
    session.listBackgroundTasks().flatMap(({ taskId, status, description }) =>
      (status === 'running' ? ['log', 'cancel'] : ['log']).map((verb) => ({
        text: `${verb} ${taskId}`,
        description,
      })),
    ),
};

const agents: ICommand = {
  name: 'agents',
  description: 'List the agents, or start one in the background',
  argumentHint: '[NAME TASK]',

  async run(args, { session }): Promise<string> {
    const [, agent, input] = /^(\S+)\s+(.+)$/s.exec(args) ?? [];
    if (agent && input)
      return `Started task ${(await session.startBackgroundTask({ kind: 'agent', agent, input })).taskId}.`;
    if (args !== '') throw createError('invalid_argument', 'Give the agent its task too: /agents NAME TASK.');

    return (
      session
        .listAgents()
        .map(({ name, description }) => `${name}: ${description}`)
        .join('\n') || 'No agents are defined.'
    );
  },

  complete: (_args, { session }) =>
    session.listAgents().map(({ name, description }) => ({ text: `${name} `, description })),
};

/** The commands for background work. Every session has them. */
export const taskCommands: IExtension = { name: 'holdfast-task-commands', commands: [tasks, agents] };
