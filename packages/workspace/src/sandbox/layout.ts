import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createError } from '@holdfast/interface/session';
import type { IFileSystem } from '../files/file-system.js';
import { findOuterGitFolder } from '../judging/git-config.js';
import { isWithin } from '../judging/locations.js';
import { findProject } from '../resources/project-folders.js';
import { ifInReach } from '../system-error.js';
import { isTooWide, leavesByLink } from './changeable-links.js';
import { visibleSystemPaths } from './system-mounts.js';
import { findToolchains } from './toolchains.js';

/** The parts of the host that one command sees. Every path is real. */
export interface ILayout {
  cwd: string;
  userFolder: string | undefined;
  /** The command's `PATH`. */
  path: string;
  /** What is mounted read-only, beside the system's files. */
  readable: string[];
  /** The folders that are searched for what must be guarded. */
  searched: string[];
  /** All that is mounted. */
  visible: string[];
}

function realPaths(paths: readonly string[]): string[] {
  return paths.flatMap((path) => ifInReach(() => realpathSync.native(path)) ?? []);
}

function fromUserOr(folder: string, userFolder: string, path: string): string {
  return path === '~' || path.startsWith('~/') ? join(userFolder, path.slice(1)) : resolve(folder, path);
}

/** A command can change where a symlink in the repository leads, and would so choose what the next one sees. */
function realReadable(top: string, place: string): string[] {
  const found = realPaths([place]);
  if (!found.some((real) => leavesByLink(top, place, real))) return found;

  const message = `The sandbox cannot show ${place}, which goes through a symlink that a command could change, so nothing ran. Name the place that it leads to in readable.`;
  throw createError('invalid_argument', message);
}

/** Decides what a command in a folder sees: that folder's repository, the programs on its `PATH`, and what was named. */
export async function findLayout(
  files: Required<IFileSystem>,
  folder: string,
  hostPath: string,
  named: readonly string[],
): Promise<ILayout> {
  const { root, folders } = await findProject(files, folder);
  const cwd = folders.at(-1) ?? root;
  if (!existsSync(cwd))
    throw createError('invalid_argument', `The folder ${folder} does not exist. Create it, or use another.`);

  const [userFolder] = realPaths([files.userFolder]).filter((real) => !['/', '/tmp'].includes(real));
  if (isTooWide(cwd, files.userFolder)) {
    const message = `The sandbox cannot confine a command to ${cwd}, which holds your home folder or the system's files, so nothing ran. Work in a project's folder.`;
    throw createError('invalid_argument', message);
  }

  const top = isTooWide(root, files.userFolder) ? cwd : root;
  const isOutside = (place: string): boolean => !isWithin(top, place);

  const asked = named.flatMap((each) => realReadable(top, fromUserOr(cwd, files.userFolder, each)));
  const { path, programs, libraries } = findToolchains(hostPath, { cwd, top, asked, userFolder: files.userFolder });
  const gitFolder = await findOuterGitFolder(files, top);
  const others = [...new Set([...(gitFolder === undefined ? [] : [gitFolder]), ...programs, ...asked])].filter(
    isOutside,
  );
  const readable = [top, ...others, ...libraries.filter(isOutside)];

  const searched = [top, ...others.filter((place) => statSync(place).isDirectory())];
  return { cwd, userFolder, path, readable, searched, visible: [...readable, ...visibleSystemPaths()] };
}

/** The places that rules name from the root or the home folder, up to their first wildcard, where no search goes. */
export function placesNamedBy(rules: readonly string[], { userFolder = '/', searched, visible }: ILayout): string[] {
  const starts = rules.flatMap((rule) => /\(((?:~?\/[^/*?[)]*)+)(?:\/.*)?\)$/.exec(rule)?.[1] ?? []);
  const isIn = (folders: readonly string[], place: string): boolean =>
    folders.some((folder) => isWithin(folder, place));

  return realPaths(starts.map((start) => fromUserOr('/', userFolder, start))).filter(
    (place) =>
      (isIn(visible, place) || visible.some((each) => isWithin(place, each))) &&
      !isIn(searched, place) &&
      !searched.some((each) => isWithin(place, each)),
  );
}
