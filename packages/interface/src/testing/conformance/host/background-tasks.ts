import type { TTaskSpec } from '../../../execution/tasks.js';
import { AGENT_DRIVER_ID } from '../../../session/log/messages.js';
import type { TPrompt } from '../../../session/state/state.js';
import { assert, assertEqual, assertRejects } from '../suite.js';
import { assertRefused, listIds, pluck, resultOf } from './assertions.js';
import type { IClient } from './client.js';
import { ADMIN, DRIVER, OUTSIDER, type THostCases } from './context.js';
import { AGENT, REPEAT } from './extension.js';
import { REPLY_USAGE, SAY } from './model-and-tools.js';

const PROCESS: TTaskSpec = { kind: 'process', command: REPEAT };
const LOOP: TTaskSpec = { kind: 'scheduled', input: 'tick', schedule: { type: 'interval', everyMs: 60_000 } };

/** Starts an agent, and resolves when its call of `change` waits for a person. */
async function startWaitingAgent(
  { session, until }: IClient,
  options: { group?: string; turnId?: string } = {},
): Promise<{ taskId: string; childId: string; prompt: TPrompt }> {
  const input = SAY.call('change');
  const task = await session.startBackgroundTask({ ...options, kind: 'agent', agent: AGENT, input });
  assert(task.kind === 'agent', 'the task to be an agent');

  const prompt = await until(() => session.getOpenPrompts().find((open) => open.from?.taskId === task.taskId));
  return { taskId: task.taskId, childId: task.sessionId, prompt };
}

/** The cases for `ISessionBackgroundTasks`. */
export const backgroundTaskCases: THostCases = {
  "an agent's prompt, usage and result reach its parent, which is woken once": async ({ create, host, effects }) => {
    const client = await create();
    const { session, sessionId, waitFor, eventsOf } = client;
    assertEqual(session.listAgents(), [{ name: AGENT, description: 'Helps' }], 'the agents');

    const { taskId, childId, prompt } = await startWaitingAgent(client);
    assertEqual([prompt.from, effects], [{ sessionId: childId, taskId, agent: AGENT }, []], 'who asks, and what ran');
    assertEqual(await listIds(host, { parentSessionId: sessionId }), [childId], 'the children');

    await session.resolvePermission(prompt.promptId, 'allow');
    const result = 'Saw: changed a';
    const [ended] = await session.waitBackgroundTasks({ taskIds: [taskId] });
    assertEqual([ended?.status, ended?.result, effects], ['completed', result, ['changed a']], 'its end');

    await waitFor('turn_end');
    const turns = eventsOf('turn_queued').map((turn) => [turn.source, turn.driverId, turn.input.includes(result)]);
    assertEqual(turns, [['agent-wakeup', AGENT_DRIVER_ID, true]], "the parent's turns");
    assertEqual(session.getUsage().inputTokens, 3 * REPLY_USAGE.inputTokens, 'the input tokens of both');
    assert((await session.readBackgroundTaskLog(taskId)).text.includes('changed a'), 'the log to show its work');
  },

  "deleting a session deletes its agents' sessions, and leaves its forks and its other children": async ({
    create,
    host,
  }) => {
    const client = await create();
    await startWaitingAgent(client);
    const fork = await client.session.fork();
    const child = await create({ parentSessionId: client.sessionId });

    await fork.release();
    await host.deleteSession(client.sessionId);
    const left = (await listIds(host)).sort();
    assertEqual(left, [fork.getSessionId(), child.sessionId].sort(), 'the sessions that are left');
  },

  'a wait for any of a group ends with the first, and a cancelled agent takes its prompt with it': async ({
    create,
    effects,
  }) => {
    const client = await create();
    const { session } = client;
    const first = await startWaitingAgent(client, { group: 'pair' });
    const second = await startWaitingAgent(client, { group: 'pair' });
    const all = session.waitBackgroundTasks({ group: 'pair' });
    const any = session.waitBackgroundTasks({ group: 'pair', mode: 'any' });

    await session.cancelBackgroundTask(first.taskId);
    assertEqual(pluck(await any, 'status'), ['cancelled'], 'the first to end');
    assertEqual(session.getOpenPrompts(), [second.prompt], 'the prompts');

    await session.resolvePermission(second.prompt.promptId, 'deny');
    assertEqual([pluck(await all, 'status'), effects], [['cancelled', 'completed'], []], 'both ends, and what ran');
  },

  'an abort stops the agents in the foreground, and no others': async ({ create, open }) => {
    const client = await create();
    const { turnId } = await client.hold();
    const { taskId, childId } = await startWaitingAgent(client, { turnId });
    await startWaitingAgent(client);
    const child = await open(childId, { mode: 'observe' });

    await client.session.abort();

    assertEqual((await resultOf(child.session, taskId)).stopReason, 'aborted', "the child's end");
    assertEqual(pluck(client.session.listBackgroundTasks(), 'status'), ['cancelled', 'running'], 'the tasks');
  },

  'a process takes input, and its log is read from a cursor': async ({ create }) => {
    const { session } = await create();
    const { taskId } = await session.startBackgroundTask(PROCESS);

    await session.sendBackgroundTask(taskId, 'hello\n');
    assertEqual(pluck(await session.waitBackgroundTasks({ taskIds: [taskId] }), 'status'), ['completed'], 'its end');

    const { text, cursor, isAtEnd } = await session.readBackgroundTaskLog(taskId);
    assertEqual([text, isAtEnd], ['hello\n', true], 'the log');
    assertEqual((await session.readBackgroundTaskLog(taskId, { cursor })).text, '', 'what follows');
    await assertRejects(session.sendBackgroundTask(taskId, 'more'), 'wrong_state', 'input after its end');
  },

  'an unknown agent or task, or one task too many, is refused': {
    settings: { maxTasks: 1 },
    run: async ({ create }) => {
      const { session } = await create();
      const nobody: TTaskSpec = { kind: 'agent', agent: 'nobody', input: 'hello' };

      await assertRefused(session, () => session.startBackgroundTask(nobody), 'invalid_argument', 'an unknown agent');
      await assertRejects(session.cancelBackgroundTask('none'), 'task_not_found', 'cancelling an unknown task');
      await assertRejects(session.readBackgroundTaskLog('none'), 'task_not_found', 'reading an unknown task');
      await assertRejects(session.waitBackgroundTasks({ group: 'none' }), 'task_not_found', 'an unknown group');

      await session.startBackgroundTask(LOOP);
      await assertRefused(session, () => session.startBackgroundTask(LOOP), 'limit_reached', 'a second task');
    },
  },

  "a task stays with its session's principal, and a process needs admin": async ({ as }) => {
    const admin = await as(ADMIN);
    const owner = await admin.create();
    const { taskId, childId } = await startWaitingAgent(owner);
    assertEqual((await admin.open(childId)).session.getInfo().owner, ADMIN.principal, "the child's owner");

    const outsider = await as(OUTSIDER);
    const { session: theirs, sessionId: theirId } = await outsider.create();
    assertEqual(await listIds(outsider.host), [theirId], 'what another principal lists');
    await assertRejects(outsider.open(childId), 'session_not_found', "opening another's agent");
    await assertRejects(theirs.readBackgroundTaskLog(taskId), 'task_not_found', "reading another's task");
    await assertRejects(theirs.cancelBackgroundTask(taskId), 'task_not_found', "cancelling another's task");

    const process = await owner.session.startBackgroundTask(PROCESS);
    const { session } = await (await as(DRIVER)).open(owner.sessionId);
    await assertRejects(session.startBackgroundTask(PROCESS), 'forbidden', 'a process from a driver');
    await assertRejects(session.sendBackgroundTask(process.taskId, 'ls\n'), 'forbidden', "a driver's input to one");
  },

  'neither a rewind nor a fork starts a task again': async ({ create, host }) => {
    const client = await create();
    const { session, eventsOf } = client;
    const { turnId } = await session.send('one');
    await startWaitingAgent(client);
    const { taskId } = await session.startBackgroundTask(PROCESS);
    await session.startBackgroundTask(LOOP);

    const fork = await session.fork();
    await fork.send('two');
    assertEqual([fork.listBackgroundTasks(), fork.getOpenPrompts()], [[], []], "the fork's tasks and prompts");
    await fork.release();

    await session.cancelBackgroundTask(taskId);
    await session.rewind(turnId);
    await session.send('three');

    assertEqual(pluck(session.listBackgroundTasks(), 'status'), ['running', 'cancelled', 'running'], 'the tasks');
    assertEqual([eventsOf('task_start').length, (await listIds(host)).length], [3, 3], 'the starts and sessions');
  },
};
