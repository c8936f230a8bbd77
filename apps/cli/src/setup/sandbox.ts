import { realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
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

/** Why no sandbox can start in a folder, or `undefined` if one can. */
function findObstacle(cwd: string): Promise<string | undefined> {
  return checkSandbox(cwd).then(
    () => undefined,
    (error: unknown) => {
      if (isHoldfastError(error, 'capability_unavailable', 'invalid_argument')) return error.message;
      throw error;
    },
  );
}

const realOf = (path: string): string => (isFolder(path) ? realpathSync(path) : path);

/** Refuses a session's folder that goes through a symlink, if the settings from before that symlink have the sandbox on. */
export function assertNotSwapped(cwd: string, flags: IAgentFlags, real = realOf(cwd)): void {
  if (real === resolve(cwd)) return;

  let before = dirname(resolve(cwd));
  while (realOf(before) !== before) before = dirname(before);
  if (!loadSettings(before, flags).values.sandbox?.enabled) return;

  throw new UsageError(
    `The folder ${cwd} leads to ${real} by a symlink that a sandboxed command could have made. If that is the folder you mean, name it by its own path, as with --cwd.`,
  );
}

/** The shell that the settings ask for. If that is the sandbox and it cannot start, the command stops. */
export async function chooseShell({ values }: ISettings, cwd: string, env: NodeJS.ProcessEnv): Promise<IShell> {
  const { enabled, ...options } = values.sandbox ?? {};
  if (!enabled) return createNodeShell({ env });

  const obstacle = await findObstacle(cwd);
  if (obstacle !== undefined) throw new UsageError(obstacle);
  return createSandboxShell({ ...options, env });
}

/** What the chat says of the sandbox, if it would work here and nobody has decided for or against it. */
export async function offerSandbox({ values }: ISettings, cwd: string): Promise<string | undefined> {
  if (values.sandbox?.enabled !== undefined) return undefined;
  return (await findObstacle(cwd)) === undefined ? OFFER : undefined;
}
