import { backgroundWork, type ISessionConfig } from '@holdfast/framework';
import type { IExtension } from '@holdfast/interface/session';
import { recall, workspace } from '@holdfast/workspace';
import { savedApprovals } from '../approvals/permissions-command.js';
import type { IAgentFlags } from '../program/flags.js';
import { type ISettings, loadSettings } from '../settings/load-settings.js';
import { variablesIn } from '../settings/variables.js';
import { checkRules } from './check-rules.js';
import { loadExtensionModules } from './extension-modules.js';
import { homeFolder } from './folders.js';
import { mcpExtensions } from './mcp-servers.js';
import { mcpTokenStore } from './mcp-tokens.js';
import { chooseShell, realSessionFolder } from './sandbox.js';
import { secretsToMask } from './secrets-to-mask.js';
import { storePaths } from './store.js';
import { filesForTools } from './tool-files.js';

/** A folder's settings, and what they give its sessions apart from models and permissions. */
export interface IFolderSetup {
  settings: ISettings;
  config: ISessionConfig;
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
export async function setUpFolder(cwd: string, flags: IAgentFlags): Promise<IFolderSetup> {
  await realSessionFolder(cwd, flags);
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
