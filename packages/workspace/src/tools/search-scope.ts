import { basename, relative, sep } from 'node:path';
import { createError, messageOf } from '@holdfast/interface/session';
import type { ISubject, IToolContext } from '@holdfast/interface/tool';
import { z } from 'zod';
import type { ILocation } from '../judging/locations.js';
import { isReadDenied, pathSchema, type Workspace } from './workspace.js';

const MAX_RESULT_LENGTH = 40_000;

/** The arguments that `grep` and `glob` share. */
export const scopeShape = {
  path: pathSchema.optional().describe('Where to look; the working directory by default'),
  includeIgnored: z.boolean().optional().describe('Also look at files that .gitignore leaves out'),
  limit: z.int().min(1).default(200).describe('The most lines to return'),
};

/** The part of the disk that one search may report on. */
export interface ISearchScope {
  /** The real path to start from. */
  path: string;
  /** The name to show for a file, or `undefined` if the glob or the rules leave it out. */
  admit(path: string): string | undefined;
}

async function compileGlob(glob: string | undefined): Promise<(route: string) => boolean> {
  if (glob === undefined) return () => true;

  const { default: picomatch } = await import('picomatch');
  return picomatch(glob, { dot: true, basename: !glob.includes('/') });
}

function mayShow(toolName: string, root: ILocation, file: ILocation, context: IToolContext): boolean {
  // Whatever called for caution at the root was accepted when this call was allowed.
  const { caution, ...plain } = file.subject;
  const subjects = [caution === root.subject.caution ? plain : file.subject];

  if (context.judge({ name: toolName, effect: 'inspect' }, subjects) === 'deny') return false;
  return context.judge({ name: 'read', effect: 'inspect' }, subjects) === 'allow';
}

function assertMayRead(root: ILocation, context: IToolContext): void {
  if (isReadDenied(root, context)) throw createError('forbidden', `A rule forbids reading ${root.name}.`);
}

/** What a search touches. It throws for a place that may not be read, so that nobody is asked in vain. */
export async function subjectsOfSearch(workspace: Workspace, path: string, context: IToolContext): Promise<ISubject[]> {
  const root = await workspace.locateForCall(path, context);
  if (root.subject.caution !== undefined) assertMayRead(root, context);
  return [root.subject];
}

/** Checks where a search starts, and prepares to judge each file that it reaches. */
export async function openScope(
  workspace: Workspace,
  { toolName, path = '.', glob }: { toolName: string; path?: string; glob?: string },
  context: IToolContext,
): Promise<ISearchScope> {
  const locator = await workspace.locatorFor(context);
  const root = await workspace.locateForCall(path, context);
  assertMayRead(root, context);

  const info = await workspace.files.stat(root.path);
  if (!info || info.type === 'other') {
    throw createError('invalid_argument', `There is no folder or regular file at ${root.name}. Check the path.`);
  }
  if (glob !== undefined && /^(\/|~\/|\.\.\/)/.test(glob)) {
    throw createError('invalid_argument', `The glob ${glob} must be relative. Give its folder as path.`);
  }

  const matchesGlob = await compileGlob(glob);
  return {
    path: root.path,

    admit(found): string | undefined {
      const route = relative(root.path, found).replaceAll(sep, '/') || basename(found);
      if (!matchesGlob(route)) return undefined;

      const file = locator.locateBelow(root, found);
      return mayShow(toolName, root, file, context) ? file.name : undefined;
    },
  };
}

/** Gathers result lines up to a limit. If the search fails part-way, the lines so far come with the failure. */
export async function listResults(results: AsyncIterable<string>, limit: number): Promise<string> {
  const lines: string[] = [];
  let length = 0;

  try {
    for await (const line of results) {
      length += line.length + 1;
      if (lines.length === limit || length > MAX_RESULT_LENGTH) {
        return [...lines, '[There are more results. Narrow the search to see them.]'].join('\n');
      }
      lines.push(line);
    }
  } catch (error) {
    if (lines.length === 0) throw error;
    lines.push(`[The search is incomplete. ${messageOf(error)}]`);
  }

  return lines.length > 0 ? lines.join('\n') : '[Nothing found]';
}
