import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { isHoldfastError } from '@holdfast/interface/session';
import type { IShell } from '@holdfast/interface/tool';
import { checkSandbox, createNodeShell, createSandboxShell } from '@holdfast/workspace';
import { UsageError } from '../program/exit.js';
import type { IAgentFlags } from '../program/flags.js';
import { type ISettings, loadSettings } from '../settings/load-settings.js';
import { isFolder } from './folders.js';

const OFFER =
  'Commands can run without asking, confined to this folder: start with --sandbox. ' +
  'To decide for good, set "sandbox": { "enabled": true } or false in your settings.';

/** A folder's real path. If no sandbox can start there, the command stops and says why. */
function realSandboxFolder(cwd: string, advice = ''): Promise<string> {
  return checkSandbox(cwd).catch((error: unknown) => {
    if (!isHoldfastError(error, 'capability_unavailable', 'invalid_argument')) throw error;
    throw new UsageError(error.message + advice);
  });
}

/** The folders that hold the symlinks on the way to a path, and on the way to their targets. */
function foldersWithLinks(path: string): string[] {
  const folder = dirname(path);
  if (folder === path) return [];

  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return foldersWithLinks(folder);

  // The target is not normalised, since `..` after a symlink does not undo it.
  const real = realpathSync.native(folder);
  const target = readlinkSync(path).replace(/(?<=.)\/+$/, '');
  return [...foldersWithLinks(folder), real, ...foldersWithLinks(isAbsolute(target) ? target : `${real}/${target}`)];
}

/** A session's real folder. The sandbox judges the symlinks on the way, if the settings from before one have it on. */
export async function realSessionFolder(cwd: string, flags: IAgentFlags): Promise<string> {
  const path = resolve(cwd);
  const folders = isFolder(path) ? foldersWithLinks(path) : [];
  if (folders.length === 0) return path;

  const isSandboxed = folders.some((folder) => loadSettings(folder, flags).values.sandbox?.enabled);
  return isSandboxed ? realSandboxFolder(path, ' Give --cwd the folder to go on in.') : realpathSync.native(path);
}

/** The shell that the settings ask for. If that is the sandbox and it cannot start, the command stops. */
export async function chooseShell({ values }: ISettings, cwd: string, env: NodeJS.ProcessEnv): Promise<IShell> {
  const { enabled, ...options } = values.sandbox ?? {};
  if (!enabled) return createNodeShell({ env });

  await realSandboxFolder(cwd);
  return createSandboxShell({ ...options, env });
}

/** What the chat says of the sandbox, if it would work here and nobody has decided for or against it. */
export async function offerSandbox({ values }: ISettings, cwd: string): Promise<string | undefined> {
  if (values.sandbox?.enabled !== undefined) return undefined;

  return realSandboxFolder(cwd).then(
    () => OFFER,
    (error: unknown) => {
      if (error instanceof UsageError) return undefined;
      throw error;
    },
  );
}
