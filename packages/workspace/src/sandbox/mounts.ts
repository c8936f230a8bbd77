import { lstatSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { createError } from '@holdfast/interface/session';
import { readRealFileSync } from '../files/real-files.js';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';
import { assumingUnchanged } from './git-index.js';
import type { TGuard } from './guard-finder.js';
import type { IMount } from './mount-check.js';
import { sourceFolders } from './system-mounts.js';

/** Bubblewrap takes 9,000 arguments. */
const MAX_MOUNTS = 2000;

/** It is a comment in most files of settings, so that a tool which reads one goes on. */
const NOTICE = "# Holdfast's sandbox hides this file.\n";

const CREDENTIALS_IN_URL = /(?<=https?:\/\/)[^/\s]+@|(?<=:\/\/[^/:\s]*):[^/\s]+(?=@)/gi;
const CREDENTIAL_SETTING =
  /^\s*(extraheader|helper|cookiefile|[\w-]*(pass|password|token|secret))\s*=(.*\\\r?\n)*.*$/gim;

/** All that a sandbox has beside the system's files. Every path is real. */
export interface IMountPlan {
  cwd: string;
  isWritable: boolean;
  /** It is there, empty, so that `~` leads to what is mounted below it. */
  userFolder: string | undefined;
  readable: readonly string[];
  guards: ReadonlyMap<string, TGuard>;
  /** The index of each repository, by its root. */
  indexes: ReadonlyMap<string, string>;
  /** Symlinks with guarded names. Their folders are kept in place too. */
  links: readonly string[];
  /** Folders that are empty and writable, and go with the command. */
  caches: readonly string[];
}

/** The folders above a path, from the nearest. */
export function foldersAbove(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];
}

/** Mounts by their place. Each hides what was mounted below it before, so they are made from the top down. */
class MountTable {
  readonly #mounts = new Map<string, IMount>();

  bind(place: string, isWritable: boolean, source = place): void {
    this.#mounts.set(place, { place, source, isWritable });
  }

  empty(place: string, isWritable: boolean): void {
    this.#mounts.set(place, { place, isWritable });
  }

  inOrder(): IMount[] {
    if (this.#mounts.size > MAX_MOUNTS) {
      const advice = 'Work in a smaller folder, have git ignore or rules cover whole folders, or ask for full access.';
      throw createError(
        'too_large',
        `The sandbox would have to guard over ${MAX_MOUNTS} paths, so nothing ran. ${advice}`,
      );
    }

    return [...this.#mounts.keys()].sort().flatMap((place) => this.#mounts.get(place) ?? []);
  }
}

/** Bubblewrap's arguments. An empty folder is made read-only last, once those for the mounts in it have been created. */
export function mountArguments(mounts: readonly IMount[]): string[] {
  const sealed = mounts.flatMap(({ place, source, isWritable }) => (source === undefined && !isWritable ? place : []));
  const made = mounts.flatMap(({ place, source, isWritable }) =>
    source === undefined ? ['--tmpfs', place] : [isWritable ? '--bind' : '--ro-bind', source, place],
  );
  return [...made, ...[...sealed, '/'].flatMap((place) => ['--remount-ro', place])];
}

/** The mounts for a plan. `scratch` is a private folder, for the files that are shown in others' place. */
export function planMounts(
  { cwd, isWritable, userFolder, readable, guards, indexes, links, caches }: IMountPlan,
  scratch: string,
): IMount[] {
  const table = new MountTable();
  const isHidden = (path: string): boolean => foldersAbove(path).some((folder) => guards.get(folder) === 'hidden');
  const isOpen = (path: string): boolean => {
    const above = foldersAbove(path);
    return isWritable && [path, ...above].includes(cwd) && !above.some((folder) => guards.has(folder));
  };

  let count = 0;
  function standIn(content: string | Buffer): string {
    const path = join(scratch, String(count++));
    writeFileSync(path, content, 'latin1');
    return path;
  }

  function guard(path: string, kind: TGuard): void {
    const stats = ifInReach(() => lstatSync(path));
    if (!stats || isHidden(path)) return;

    if (kind === 'hidden' && stats.isDirectory()) table.empty(path, false);
    else if (kind === 'hidden') table.bind(path, false, standIn(NOTICE));
    else if (kind === 'gitConfig') table.bind(path, false, standIn(readWithoutCredentials(path)));
    else if (isOpen(path)) table.bind(path, false);
  }

  function showIndex(root: string, path: string): void {
    const stats = ifInReach(() => lstatSync(path));
    const hidden = [...guards].flatMap(([each, kind]) => (kind === 'hidden' && isWithin(root, each) ? each : []));
    if (!stats?.isFile() || hidden.length === 0 || isHidden(path) || guards.get(path) === 'hidden') return;

    const routes = hidden.map((each) => relative(root, each));
    const original = ifInReach(() => readRealFileSync(path));
    const index = original && assumingUnchanged(original, routes);
    if (!index) return;

    // Git tells by the index's time which files it must read again.
    const copy = standIn(index);
    utimesSync(copy, stats.atime, stats.mtime);
    table.bind(path, false, copy);
  }

  for (const folder of sourceFolders()) table.empty(folder, false);
  if (userFolder !== undefined && !isHidden(userFolder)) table.empty(userFolder, false);
  for (const path of readable.filter((each) => !isHidden(each))) table.bind(path, false);
  if (!isHidden(cwd)) table.bind(cwd, isOpen(cwd));

  // A mount point cannot be renamed. Otherwise a file could be moved out from under its rule along with its folder.
  for (const folder of new Set([...guards.keys(), ...links].flatMap(foldersAbove)))
    if (isOpen(folder)) table.bind(folder, true);
  for (const [path, kind] of guards) guard(path, kind);
  for (const [root, path] of indexes) showIndex(root, path);
  for (const path of caches.filter((each) => !isHidden(each) && !guards.has(each))) table.empty(path, true);

  return table.inOrder();
}

function readWithoutCredentials(path: string): string {
  const text = ifInReach(() => readRealFileSync(path))?.toString('latin1') ?? '';
  return text.replace(CREDENTIALS_IN_URL, '').replace(CREDENTIAL_SETTING, '');
}
