import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

/** The root of the repository. */
export const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));

/** A Markdown file. */
export interface IPage {
  /** From the root of the repository. */
  path: string;
  tree: Root;
}

/** Something that is wrong at one line of a page. */
export interface IProblem {
  path: string;
  line: number;
  message: string;
}

function namesIn(folder: string): string[] {
  return readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
}

/** The folder of each package and app. */
export function listWorkspaces(): string[] {
  return [...namesIn('apps'), ...namesIn('packages')];
}

/** The pages in every folder of `docs`. */
export function listDocs(): string[] {
  const paths = readdirSync(join(ROOT, 'docs'), { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => path.endsWith('.md')).map((path) => `docs/${path.replaceAll('\\', '/')}`);
}

/** The README, CONTRIBUTING, the pages in `docs`, and the README of each package and app. */
export function listPages(): string[] {
  const readmes = listWorkspaces().map((folder) => `${folder}/README.md`);
  const paths = ['README.md', 'CONTRIBUTING.md', ...listDocs(), ...readmes];

  return paths.filter((path) => existsSync(join(ROOT, path)));
}

/** The code from the manual of each release, which must go on compiling. */
export function listReleased(): string[] {
  return namesIn('apps/examples/released');
}

/** Parses a page, which is read from its path unless its text is given. */
export function readPage(path: string, text: string = readFileSync(resolve(ROOT, path), 'utf8')): IPage {
  return { path, tree: fromMarkdown(text) };
}

/** A problem as `page:line: message`, which editors and terminals can follow. */
export function formatProblem({ path, line, message }: IProblem): string {
  return `${path}:${line}: ${message}`;
}
