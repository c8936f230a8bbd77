import type { TBackgroundTask } from '@holdfast/interface/execution';
import {
  type IInteractiveSession,
  type ISessionHost,
  type ISessionView,
  isHoldfastError,
  sessionFromLink,
} from '@holdfast/interface/session';
import { reportOf, type TTurnReport } from './report.js';

/** Whether it is a running agent or goal. A server or a schedule may never end, so a run does not wait for those. */
export function endsByItself(task: TBackgroundTask): boolean {
  if (task.status !== 'running') return false;
  return task.kind === 'agent' || (task.kind === 'scheduled' && task.schedule.type === 'goal');
}

function isSettled({ turn, queue, tasks }: ISessionView): boolean {
  return !turn && queue.length === 0 && !tasks.some((task) => endsByItself(task) || task.isUnreported);
}

/**
 * Notes the turns that background work starts from now on. The function that it gives waits until no more are to
 * come, or the session has closed, and reports them.
 */
export function followBackgroundWork(session: IInteractiveSession): () => Promise<TTurnReport[]> {
  const reports: Promise<TTurnReport>[] = [];
  let isClosed = false;
  let check = (): void => undefined;

  session.subscribe((event) => {
    if (event.type === 'closed') isClosed = true;
    if (event.type === 'turn_start' && event.source !== 'user') {
      const { turnId } = event;
      reports.push(reportOf({ turnId, completed: session.getTurn(turnId).then((turn) => turn.completed) }));
    }
    check();
  });

  return async () => {
    await new Promise<void>((resolve) => {
      check = () => {
        if (isClosed || isSettled(session.getState())) resolve();
      };
      check();
    });
    return Promise.all(reports);
  };
}

/** Cancels a session's agents and goals, and theirs, so that the next opening does not take them up. */
export async function cancelAwaitedWork(host: ISessionHost, session: IInteractiveSession): Promise<void> {
  for (const task of session.listBackgroundTasks()) {
    if (endsByItself(task)) await session.cancelBackgroundTask(task.taskId);
    if (task.kind === 'agent') await stopAgent(host, task.sessionId);
  }
}

/** An agent that is cancelled hears of it later, when the app may have closed. One that has ended may have left work. */
async function stopAgent(host: ISessionHost, sessionId: string): Promise<void> {
  try {
    await using agent = await sessionFromLink(await host.openSession(sessionId));
    await agent.stop();
    await cancelAwaitedWork(host, agent);
  } catch (error) {
    if (!isHoldfastError(error, 'session_not_found', 'session_locked', 'session_closed')) throw error;
  }
}
