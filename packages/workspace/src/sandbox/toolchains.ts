import { existsSync, lstatSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { createError } from '@holdfast/interface/session';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';
import { followFixedLinks, isTooWide, routeOf } from './changeable-links.js';
import { foldersAbove } from './mounts.js';
import { isInSystem } from './system-mounts.js';

const PROGRAM_FOLDER = /^(s?bin|shims)$/;
const BESIDE_PROGRAMS = ['lib', 'lib64', 'libexec', 'include'];

/** Where a command works. Every path is real. */
export interface IWorkplace {
  cwd: string;
  /** Its repository, or else the working folder. */
  top: string;
  /** What `readable` names. */
  asked: readonly string[];
  userFolder: string | undefined;
}

/** What a command gets of a `PATH`. Every path is real. */
export interface IToolchains {
  /** The command's own `PATH`. */
  path: string;
  /** The folders to show that hold programs beyond the system's, such as nvm's. */
  programs: string[];
  /** The folders beside those. */
  libraries: string[];
}

/** Toolchains such as nvm are repositories too, but they are installed in hidden folders, in `/opt` or among the system's. */
function isProjectRepository(folder: string, userFolder: string | undefined): boolean {
  if (folder.includes('/.') || isWithin('/opt', folder) || isInSystem(folder)) return false;
  return existsSync(join(folder, '.git')) && !isTooWide(folder, userFolder);
}

/** Whether a folder's name alone says that it holds what one project has installed. */
function isProjectsPackages(folder: string, userFolder: string | undefined): boolean {
  const isVenv = (each: string): boolean =>
    /^\.?venv$/.test(basename(each)) && each !== '/opt/venv' && !isTooWide(dirname(each), userFolder);
  return folder.split('/').includes('node_modules') || foldersAbove(folder).some(isVenv);
}

const librariesBeside = (folder: string): string[] => BESIDE_PROGRAMS.map((name) => join(dirname(folder), name));
const isToolchain = (folder: string): boolean => PROGRAM_FOLDER.test(basename(folder)) && !isInSystem(folder);
const isFolder = (place: string): boolean => ifInReach(() => lstatSync(place))?.isDirectory() === true;

/** Whether every session gets a folder of the `PATH`. Throws if this command could change what they get. */
function isShared(folder: string, route: readonly string[], { cwd, userFolder }: IWorkplace): boolean {
  const real = route.at(-1) ?? folder;
  if (!(PROGRAM_FOLDER.test(basename(folder)) || isInSystem(real)) || isProjectsPackages(folder, userFolder))
    return false;

  // Once a route has met a repository, it stays that project's wherever it leads.
  const repository = route.findIndex((place) => isProjectRepository(place, userFolder));
  const isProjects = repository !== -1;
  const canRedirect = route.slice(0, isProjects ? repository : undefined).some((place) => isWithin(cwd, place));

  const shown = isProjects ? [] : [real, ...(isToolchain(real) ? librariesBeside(real) : [])];
  if (!canRedirect && !shown.some((place) => isWithin(place, cwd))) return !isProjects;

  const message = `The sandbox cannot confine a command to ${cwd}, where it could change what other sessions run from ${folder}, so nothing ran. Take that folder off your PATH.`;
  throw createError('invalid_argument', message);
}

/** A folder of a `PATH` is either one project's, and only its commands get it, or shared by all, and none of them can change it. */
export function findToolchains(path: string, workplace: IWorkplace): IToolchains {
  const { top, asked, userFolder } = workplace;
  const shared = new Set<string>();

  const kept = path.split(delimiter).flatMap((folder) => {
    if (!isAbsolute(folder)) return folder;

    const route = routeOf(folder);
    const real = route.at(-1) ?? folder;
    if (isShared(folder, route, workplace)) shared.add(real);

    const isOwn = isWithin(top, followFixedLinks(folder, userFolder)) || asked.some((each) => isWithin(each, real));
    return shared.has(real) || isOwn ? real : [];
  });

  const programs = [...shared].filter((folder) => isToolchain(folder) && isFolder(folder));
  return { path: kept.join(delimiter), programs, libraries: programs.flatMap(librariesBeside).filter(isFolder) };
}
