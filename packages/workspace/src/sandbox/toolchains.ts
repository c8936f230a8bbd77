import { lstatSync } from 'node:fs';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { createError } from '@holdfast/interface/session';
import { isWithin } from '../judging/locations.js';
import { hasCode, ifInReach } from '../system-error.js';
import { followFixedLinks, isTooWide, routeOf } from './changeable-links.js';
import { foldersAbove } from './mounts.js';
import { isInSystem } from './system-mounts.js';

const PROGRAM_FOLDER = /^(s?bin|\.bin|shims)$/;
const BESIDE_PROGRAMS = ['lib', 'lib64', 'libexec', 'include'];

/** These are installed with `git clone`, and are still no project. */
const VERSION_MANAGER = /\/\.?(nvm|asdf|homebrew|(any|go|j|nod|php|pl|py|rb|tf)env)(\/|$)/;

const VENV = /^(\.?venv|\.direnv)$/;
const HOLDS_SHARED_VENVS = /^\/opt$|\/(envs|versions|\.virtualenvs)$/;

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

/** A folder of the `PATH`. */
interface IPathFolder {
  real: string;
  /** Where it lies, as far as no command could have chosen that. */
  fixed: string;
  isShared: boolean;
}

const isFolder = (place: string): boolean => ifInReach(() => lstatSync(place))?.isDirectory() === true;
const hasProgramName = (folder: string): boolean => PROGRAM_FOLDER.test(basename(folder));
const isToolchain = (real: string): boolean => hasProgramName(real) && !isInSystem(real) && isFolder(real);
const librariesBeside = (folder: string): string[] => BESIDE_PROGRAMS.map((name) => join(dirname(folder), name));

/** A command could remove a `.git` that is a symlink, so that does not count. It could close its folder to us, so that does. */
function isProjectRepository(place: string, userFolder: string | undefined): boolean {
  if (VERSION_MANAGER.test(place) || isInSystem(place) || isTooWide(place, userFolder)) return false;

  try {
    return lstatSync(place).isDirectory() && !lstatSync(join(place, '.git')).isSymbolicLink();
  } catch (error) {
    return !hasCode(error, 'ENOENT', 'ENOTDIR');
  }
}

/** Whether a folder's name alone says that it holds what one project has installed. */
function isProjectsPackages(folder: string, userFolder: string | undefined): boolean {
  const isVenv = (each: string): boolean =>
    VENV.test(basename(each)) && !HOLDS_SHARED_VENVS.test(dirname(each)) && !isTooWide(dirname(each), userFolder);
  return folder.split('/').includes('node_modules') || foldersAbove(folder).some(isVenv);
}

function refuse(cwd: string, place: string, folder: string): never {
  const message = `The sandbox cannot confine a command to ${cwd}, so nothing ran. By changing ${place}, it could choose what other sessions run from ${folder}. Work in another folder, or keep that one off every PATH.`;
  throw createError('invalid_argument', message);
}

/** Throws if the command could change what other sessions get from this folder. */
function judge(folder: string, { cwd, userFolder }: IWorkplace): IPathFolder {
  const route = routeOf(folder);
  const real = route.at(-1) ?? folder;
  const fixed = followFixedLinks(folder, userFolder);

  const mayBeShared = hasProgramName(resolve(folder)) || hasProgramName(fixed) || isInSystem(fixed);
  if (!mayBeShared || isProjectsPackages(folder, userFolder)) {
    // A symlink to the whole project leaves the last names as they are, as in `.venv/bin`.
    const isSameFolder = real.endsWith(`/${resolve(folder).split('/').slice(-2).join('/')}`);
    return { real, fixed: isSameFolder ? real : fixed, isShared: false };
  }

  // Once a route has met a repository, the folder is that project's, wherever it leads from there.
  const project = route.find((place) => isProjectRepository(place, userFolder));
  const way = project === undefined ? route : route.slice(0, route.indexOf(project));
  const changeable = way.find((place) => place !== cwd && isWithin(cwd, place));
  if (changeable !== undefined) refuse(cwd, changeable, folder);
  if (project !== undefined)
    return { real, fixed: routeOf(folder, (each) => isWithin(project, each)).at(-1) ?? folder, isShared: false };

  const around = [real, ...librariesBeside(real)].find((place) => isWithin(place, cwd));
  if (around !== undefined && (isToolchain(real) || isInSystem(real))) refuse(cwd, around, folder);
  return { real, fixed: real, isShared: true };
}

/** A folder of a `PATH` is either one project's, and only its commands get it, or shared by all, and none of them can change it. */
export function findToolchains(path: string, workplace: IWorkplace): IToolchains {
  const own = [workplace.top, ...workplace.asked];
  const programs = new Set<string>();

  const kept = path.split(delimiter).flatMap((folder) => {
    if (!isAbsolute(folder)) return folder;

    const { real, fixed, isShared } = judge(folder, workplace);
    if (isShared && isToolchain(real)) programs.add(real);
    return isShared || own.some((place) => isWithin(place, fixed)) ? real : [];
  });

  const libraries = [...programs].flatMap(librariesBeside).filter(isFolder);
  return { path: kept.join(delimiter), programs: [...programs], libraries };
}
