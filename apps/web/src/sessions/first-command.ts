import {
  type IInteractiveSession,
  readBuiltInIntent,
  type TBuiltInIntent,
  type TInteractiveEventName,
} from '@holdfast/interface/session';
import { type IStartedCommand, startCommand } from '../chat/commands.js';
import type { IWritten } from '../chat/draft.js';

/** A session has these whatever a command does. */
const UNEVENTFUL: readonly TInteractiveEventName[] = ['setup_change', 'request_seen', 'warning', 'ui_intent'];

/** How a new session's first command has gone so far. */
interface IFirstCommand {
  command: IStartedCommand;
  /** Whether the session now holds anything. If not, the command has ended. */
  isUsed: boolean;
  /** What it asked this tab to show. */
  intent?: TBuiltInIntent;
}

/** Runs a command until it changes its session or ends, since its name does not say whether it only answers. */
export function runFirstCommand(session: IInteractiveSession, message: IWritten): Promise<IFirstCommand> {
  return new Promise((resolve) => {
    const command = startCommand(session, message);
    let intent: TBuiltInIntent | undefined;

    function end(isUsed: boolean): void {
      unsubscribe();
      resolve({ command, isUsed, intent });
    }

    const unsubscribe = session.subscribe((event) => {
      if (event.type === 'ui_intent') intent = readBuiltInIntent(event);
      if (!UNEVENTFUL.includes(event.type)) end(true);
    });
    void Promise.allSettled([command.result]).then(() => end(false));
  });
}
