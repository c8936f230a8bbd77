import { chmodSync, lstatSync, renameSync, type Stats, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { messageOf } from '@holdfast/interface/session';
import { inHeldFolderSync, onHeldFolder } from '../files/held-folder.js';
import { isWithin } from '../judging/locations.js';
import { ifInReach } from '../system-error.js';
import type { IGuards } from './guards.js';
import { foldersAbove } from './mounts.js';

const SET_ASIDE = /\.set-aside(-\d+)?$/;

const lookAt = (path: string): Stats | undefined => ifInReach(() => lstatSync(path));

/** A command may have closed a folder to keep what it put there. Says whether that has opened it. */
function openFolder(path: string): boolean {
  function open(held: string): boolean {
    const { mode } = statSync(held);
    if ((mode & 0o700) === 0o700) return false;

    chmodSync(held, mode | 0o700);
    return true;
  }
  return ifInReach(() => onHeldFolder(path, open)) ?? false;
}

function freeName(path: string): string {
  for (let count = 1; ; count += 1) {
    const name = `${path}.set-aside${count > 1 ? `-${count}` : ''}`;
    if (!lookAt(name)) return name;
  }
}

/** Puts right what mounts could not prevent, after a command that could write. It gathers a sentence for each case. */
export class Aftermath {
  readonly #notes: string[] = [];
  readonly #handled = new Set<string>();

  constructor(
    private readonly cwd: string,
    private readonly before: IGuards,
  ) {}

  /** Looks again until nothing is left, since setting a folder aside or opening one may bring more to light. */
  async settle(findGuards: () => Promise<IGuards>): Promise<string[]> {
    for (let isDone = false; !isDone; ) {
      const now = await findGuards();
      const opened = now.closed
        .filter((path) => !this.before.closed.includes(path) && this.#wasWritable(path))
        .filter(openFolder);
      if (opened.length > 0) continue;

      const made = this.#findMade(now);
      for (const path of made) this.#attempt(path, () => this.#setAside(path));
      isDone = made.length === 0;
      if (isDone) this.#nameUnsearched(now);
    }

    for (const [path, { target, isGuarded }] of this.before.links) {
      if (isGuarded && this.#wasWritable(path) && !lookAt(path)) this.#attempt(path, () => this.#relink(path, target));
    }
    return this.#notes;
  }

  /** A folder whose name is not UTF-8, or whose path is too long, can be neither searched nor renamed from here. */
  #nameUnsearched({ closed }: IGuards): void {
    for (const path of closed.filter((each) => !this.before.closed.includes(each) && this.#wasWritable(each))) {
      if (!SET_ASIDE.test(path))
        this.#notes.push(`${this.#nameOf(path)} could not be searched for protected files. Check it.`);
    }
  }

  /** What has appeared anywhere else is not the command's doing. */
  #wasWritable(path: string): boolean {
    return isWithin(this.cwd, path) && !foldersAbove(path).some((folder) => this.before.paths.has(folder));
  }

  /** Symlinks come alone, and first. With them gone, what they led to is an ordinary file again. */
  #findMade(now: IGuards): string[] {
    const isDue = (path: string): boolean => path !== this.cwd && this.#wasWritable(path) && !this.#handled.has(path);
    const links = [...now.links].filter(([path, { target }]) => this.before.links.get(path)?.target !== target);
    const newLinks = links.map(([path]) => path).filter((path) => isDue(path) && !SET_ASIDE.test(path));
    if (newLinks.length > 0) return newLinks;

    const isLasting = (path: string): boolean => lookAt(path)?.isSocket() !== true && lookAt(path)?.isFIFO() !== true;
    const made = new Set(
      [...now.paths.keys()].filter(
        (path) => !this.before.paths.has(path) && isDue(path) && !SET_ASIDE.test(path) && isLasting(path),
      ),
    );
    return [...made].filter((path) => !foldersAbove(path).some((folder) => made.has(folder)));
  }

  #setAside(path: string): string {
    const aside = freeName(path);
    inHeldFolderSync(path, (held) => renameSync(held, join(dirname(held), basename(aside))));
    return `${this.#nameOf(path)} was set aside as ${this.#nameOf(aside)}, because making it needs approval.`;
  }

  #relink(path: string, target: string): string {
    inHeldFolderSync(path, (held) => symlinkSync(target, held));
    return `The symlink ${this.#nameOf(path)} was put back, because changing it needs approval.`;
  }

  #attempt(path: string, mend: () => string): void {
    this.#handled.add(path);

    try {
      openFolder(dirname(path));
      this.#notes.push(mend());
    } catch (error) {
      this.#notes.push(
        `${this.#nameOf(path)} is protected, and a command's change to it could not be undone (${messageOf(error)}). Check it.`,
      );
    }
  }

  #nameOf(path: string): string {
    return relative(this.cwd, path);
  }
}
