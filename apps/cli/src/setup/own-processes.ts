import { previewOf } from '@holdfast/interface/log';
import { type ISessionHost, isHoldfastError, sessionFromLink, type TSessionEvent } from '@holdfast/interface/session';
import { note } from '../terminal/output.js';

/** The background processes that an app has started and that still run, in any of its sessions. */
export class OwnProcesses {
  readonly #running = new Map<string, { sessionId: string; description: string }>();

  /** Takes each of the app's events. */
  see(event: TSessionEvent, sessionId: string): void {
    if (event.type === 'task_end') this.#running.delete(event.taskId);
    if (event.type === 'task_start' && event.task.kind === 'process')
      this.#running.set(event.task.taskId, { sessionId, description: event.task.description });
  }

  /** Cancels them. Closing the app ends them too, but the next opening would find them lost and start a turn to say so. */
  async stop(host: ISessionHost): Promise<void> {
    for (const [taskId, { sessionId, description }] of this.#running) {
      const name = `"${previewOf(description)}"`;
      this.#running.delete(taskId);

      try {
        await using session = await sessionFromLink(await host.openSession(sessionId));
        await session.cancelBackgroundTask(taskId);
        note(`! Stopped ${name}, which was still running in the background.`);
      } catch (error) {
        if (!isHoldfastError(error)) throw error;
        if (error.code !== 'session_not_found') note(`! ${name} may be reported as lost. ${error.message}`);
      }
    }
  }
}
