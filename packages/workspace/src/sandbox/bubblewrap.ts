import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { createError, messageOf } from '@holdfast/interface/session';
import { isWithin } from '../judging/locations.js';
import { systemMountArguments } from './system-mounts.js';

const SYSTEM_PROGRAMS = /^(\/usr|\/usr\/local|\/run\/current-system\/sw)?\/s?bin\/?$/;

const INSTALL_ADVICE =
  'Install it with "apt install bubblewrap", "dnf install bubblewrap" or the like, or do without the sandbox.';
const NAMESPACE_ADVICE =
  'It needs user namespaces. Allow them for it, in the container or in AppArmor, or do without the sandbox.';

/**
 * The command gets no terminal to type into. The first process of its namespace is our own shell, so the kernel has
 * ended all others by the time that bubblewrap exits.
 */
export const ISOLATION = ['--unshare-all', '--cap-drop', 'ALL', '--new-session', '--die-with-parent', '--as-pid-1'];

/**
 * The `PATH` for what runs outside the sandbox, without the folders in which a command could have put a program. Those of
 * other sessions are not known, so the system's folders come first.
 */
export function trustedPath(workingFolder: string | undefined): string {
  const isTrusted = (folder: string): boolean =>
    isAbsolute(folder) &&
    existsSync(folder) &&
    (workingFolder === undefined || ![folder, realpathSync(folder)].some((each) => isWithin(workingFolder, each)));

  const folders = (process.env.PATH ?? '').split(delimiter).filter(isTrusted);
  return [...new Set([...folders.filter((folder) => SYSTEM_PROGRAMS.test(folder)), ...folders])].join(delimiter);
}

/** Finds bubblewrap and sees that it works. Gives its path. */
export async function findBubblewrap(workingFolder: string | undefined): Promise<string> {
  if (process.platform !== 'linux') {
    const message = 'The sandbox needs Linux, with bubblewrap. Use a container or WSL 2, or do without the sandbox.';
    throw createError('capability_unavailable', message);
  }

  const folders = trustedPath(workingFolder).split(delimiter).filter(Boolean);
  const find = (name: string): string | undefined => folders.map((folder) => join(folder, name)).find(existsSync);

  const program = find('bwrap');
  if (program === undefined) {
    throw createError(
      'capability_unavailable',
      `The sandbox needs bubblewrap, and bwrap is not on the PATH. ${INSTALL_ADVICE}`,
    );
  }

  const args = [...ISOLATION, ...systemMountArguments(), '/bin/sh', '-c', ':'];
  await promisify(execFile)(program, args, { env: {}, cwd: '/' }).catch((cause: unknown) => {
    const reason = messageOf(cause).trim().split('\n').at(-1);
    throw createError(
      'capability_unavailable',
      `bubblewrap could not start the sandbox (${reason}). ${NAMESPACE_ADVICE}`,
      { cause },
    );
  });

  if (find('mkfifo') === undefined) {
    throw createError('capability_unavailable', 'The sandbox needs mkfifo on the PATH. Install coreutils.');
  }
  return program;
}
