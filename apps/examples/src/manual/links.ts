import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import GithubSlugger from 'github-slugger';
import { toString as textOf } from 'mdast-util-to-string';
import { visit } from 'unist-util-visit';
import { type IPage, type IProblem, ROOT, readPage } from './pages.js';

const HAS_SCHEME = /^[a-z][a-z0-9+.-]*:/i;

function anchorsOf(page: IPage): string[] {
  const slugger = new GithubSlugger();
  const anchors: string[] = [];

  visit(page.tree, 'heading', (heading) => void anchors.push(slugger.slug(textOf(heading))));
  return anchors;
}

function faultOf(url: string, page: IPage): string | undefined {
  const [file, anchor] = decodeURI(url).split('#');
  const target = file && resolve(ROOT, dirname(page.path), file);

  if (target && !existsSync(target)) return `The link ${url} leads to no file.`;
  if (anchor === undefined) return undefined;
  if (target && !target.endsWith('.md')) return `The link ${url} has an anchor, but does not lead to a page.`;

  const anchors = anchorsOf(target ? readPage(target) : page);
  return anchors.includes(anchor) ? undefined : `The link ${url} leads to no heading.`;
}

/** Finds the relative links and images that lead to no file or to no heading. */
export function checkLinks(page: IPage): IProblem[] {
  const problems: IProblem[] = [];

  visit(page.tree, (node) => {
    if (!('url' in node) || HAS_SCHEME.test(node.url)) return;

    const message = faultOf(node.url, page);
    if (message) problems.push({ path: page.path, line: node.position?.start.line ?? 1, message });
  });

  return problems;
}
