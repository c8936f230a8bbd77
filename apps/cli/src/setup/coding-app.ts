import { backgroundWork, createApp, type IApp, type IAppOptions, type ILogger } from '@holdfast/framework';
import {
  type IExtension,
  type IInteractiveSessionStore,
  messageOf,
  type TSessionEvent,
} from '@holdfast/interface/session';
import { recall, workspace } from '@holdfast/workspace';
import { savedApprovals } from '../approvals/permissions-command.js';
import type { IModelWishes } from '../models/choose-model.js';
import type { IAgentFlags } from '../program/flags.js';
import { type ISettings, loadSettings } from '../settings/load-settings.js';
import { variablesIn } from '../settings/variables.js';
import { note } from '../terminal/output.js';
import { checkRules } from './check-rules.js';
import type { ISessionChoice } from './choose-session.js';
import { configureByFolder, type IFolderSetup } from './configure-by-folder.js';
import { loadExtensionModules } from './extension-modules.js';
import { homeFolder, workingFolder } from './folders.js';
import { mcpExtensions } from './mcp-servers.js';
import { mcpTokenStore } from './mcp-tokens.js';
import { OwnProcesses } from './own-processes.js';
import { chooseShell } from './sandbox.js';
import { secretsToMask } from './secrets-to-mask.js';
import { storePaths } from './store.js';
import { filesForTools } from './tool-files.js';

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

/** The shell keeps the usual keys from commands by itself, but a named provider's key can be in any variable. */
async function workspaceFor(settings: ISettings, flags: IAgentFlags, cwd: string): Promise<IExtension[]> {
  const providers = settings.layers.flatMap(({ values }) => Object.values(values.providers ?? {}));
  const keys = providers.flatMap(({ apiKey = '', headers = {} }) => [apiKey, ...Object.values(headers)]);
  const env = Object.fromEntries(keys.flatMap(variablesIn).map((name) => [name, undefined]));

  const protectedFolders = storePaths(flags);
  const shell = await chooseShell(settings, cwd, env);
  return workspace({
    home: homeFolder(),
    files: filesForTools(flags),
    protectedFolders,
    shell,
    secrets: [...secretsToMask(settings, flags), mcpTokenStore().secrets],
  });
}

/** Two tools cannot share a name, so the user's own extensions come first, also those whose tools are not known yet. */
function recallBeside(own: readonly IExtension[]): IExtension[] {
  const mayHaveIt = ({ name, tools = [] }: IExtension): boolean =>
    name === 'recall' || typeof tools === 'function' || tools.some((tool) => tool.name === 'recall');
  return own.some(mayHaveIt) ? [] : [recall()];
}

/** All that a folder's settings give its sessions, apart from models and permissions. */
async function setUpFolder(cwd: string, flags: IAgentFlags): Promise<IFolderSetup> {
  const settings = loadSettings(cwd, flags);
  const { thinkingLevel, limits } = settings.values;

  const own = await loadExtensionModules(settings);
  const extensions = [...(await workspaceFor(settings, flags, cwd)), ...recallBeside(own), ...own];
  checkRules(settings, extensions);

  return {
    settings,
    config: {
      extensions: [backgroundWork(), savedApprovals(settings, cwd), ...mcpExtensions(settings), ...extensions],
      thinkingLevel,
      ...limits,
    },
  };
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
