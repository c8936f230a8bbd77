import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { IApp } from '@holdfast/framework';
import { createError, type IInteractiveSessionStore, type ISessionHost } from '@holdfast/interface/session';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { createCodingApp } from '../setup/coding-app.js';
import { isFolder, workingFolder } from '../setup/folders.js';
import { withSessionDefaults } from './session-defaults.js';

/** All that a served app is made from. */
export type TServedFlags = IAgentFlags & Pick<ISessionFlags, 'cwd'>;

/** A session keeps its folder for ever, so the path must mean the same to every process that opens it. */
function realFolder(path: string): string {
  if (!path.includes('\0') && isFolder(path)) return realpathSync(path);
  throw createError('invalid_argument', `${path} is not a folder on the server. Give a cwd that exists.`);
}

/** A host whose new sessions work in the server's folder, or in one that exists there. */
export function withServerDefaults(host: ISessionHost, flags: TServedFlags): ISessionHost {
  const cwd = workingFolder(flags.cwd);
  return withSessionDefaults(host, (named = '.') => realFolder(resolve(cwd, named)));
}

/** The app that `run` would use in this folder, with a server's defaults for new sessions. */
export async function createServedApp(
  store: IInteractiveSessionStore,
  flags: TServedFlags,
  { isServer = false } = {},
): Promise<IApp> {
  const cwd = workingFolder(flags.cwd);
  const app = await createCodingApp(store, flags, { options: { cwd }, isServer });

  return { ...app, ...withServerDefaults(app, flags) };
}
