import { createApp, type IApp, type IAppOptions, type ILogger } from '@holdfast/framework';
import { type IInteractiveSessionStore, messageOf, type TSessionEvent } from '@holdfast/interface/session';
import type { IModelWishes } from '../models/choose-model.js';
import type { IAgentFlags } from '../program/flags.js';
import type { ISettings } from '../settings/load-settings.js';
import { note } from '../terminal/output.js';
import type { ISessionChoice } from './choose-session.js';
import { configureByFolder } from './configure-by-folder.js';
import { type IFolderSetup, setUpFolder } from './folder-setup.js';
import { workingFolder } from './folders.js';
import { OwnProcesses } from './own-processes.js';

const INSTRUCTIONS =
  "You are a coding agent in the user's terminal. Use the tools to look before you answer and to check what you " +
  'change. Keep replies short, and say plainly what you could not do.';

interface ICodingAppOptions
  extends Partial<ISessionChoice>,
    Pick<IModelWishes, 'mayUseDemo'>,
    Pick<IAppOptions, 'attended'> {
  /** Where a session works that is created without a folder. */
  newSessionFolder?: string;
  /** Whether it is restarted and goes on with its sessions, whose models must then hear of the processes that it lost. */
  isServer?: boolean;
  /** Gets each folder's settings as they are read, since reading them again would repeat their warnings. */
  onSettings?(cwd: string, settings: ISettings): void;
}

function log(message: string, ...details: unknown[]): void {
  note([message, ...details.map(messageOf)].join(' '));
}

const logger: ILogger = {
  debug: (message, ...details) => process.env.HOLDFAST_DEBUG && log(message, ...details),
  warn: log,
  error: log,
};

/** Most warnings outside a turn come while the session opens, before anything else can listen. */
function showWarningOutsideTurn(event: TSessionEvent): void {
  if (event.type === 'warning' && event.turnId === undefined) note(`! ${event.message}`);
}

/**
 * Puts the parts together. Each session gets the settings of the folder that it works in. They and the flags are
 * not stored as the session's own, so they end with the process.
 */
export async function createCodingApp(
  store: IInteractiveSessionStore,
  flags: IAgentFlags,
  { options, stored, mayUseDemo, newSessionFolder, attended, isServer, onSettings }: ICodingAppOptions = {},
): Promise<IApp> {
  const configure = await configureByFolder({
    store,
    cwd: options?.cwd ?? workingFolder(),
    wishes: { flags, stored, mayUseDemo },
    async setUp(cwd): Promise<IFolderSetup> {
      const setup = await setUpFolder(cwd, flags);
      onSettings?.(cwd, setup.settings);
      return setup;
    },
  });

  const processes = new OwnProcesses();
  const app = createApp({
    store,
    logger,
    onEvent(event, sessionId): void {
      showWarningOutsideTurn(event);
      if (!isServer) processes.see(event, sessionId);
    },
    instructions: INSTRUCTIONS,
    cwd: newSessionFolder,
    attended,
    configure,
  });

  const close = (): Promise<void> => processes.stop(app).finally(() => app.close());
  return { ...app, close, [Symbol.asyncDispose]: close };
}
