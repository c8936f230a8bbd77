import { previewOf } from '@holdfast/interface/log';
import { type ISessionHost, isHoldfastError, sessionFromLink } from '@holdfast/interface/session';
import { note } from '../terminal/output.js';

/** Says which agents and schedules a session leaves, with those of its subagents. It only looks, and so starts nothing. */
export async function noteLeftWork(host: ISessionHost, sessionId: string): Promise<void> {
  try {
    await using session = await sessionFromLink(await host.openSession(sessionId, { mode: 'observe' }));

    for (const task of session.listBackgroundTasks()) {
      if (task.status === 'running' && task.kind !== 'process') {
        const name = `"${previewOf(task.description)}"`;
        note(`! ${name} goes on only while the session is open, as in the chat or under "holdfast serve".`);
      }
      if (task.kind === 'agent') await noteLeftWork(host, task.sessionId);
    }
  } catch (error) {
    if (!isHoldfastError(error)) throw error;
    if (error.code !== 'session_not_found')
      note(`! The background work of session ${sessionId} could not be listed. ${error.message}`);
  }
}
