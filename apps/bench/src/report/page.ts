import { readFile, writeFile } from 'node:fs/promises';
import { inCheckout } from '../harness/places.js';
import { chartOf } from './chart.js';
import type { IRun } from './results.js';
import { sectionsOf } from './tables.js';

/** Replaces what lies between `<!-- bench:NAME -->` and `<!-- /bench:NAME -->`, and nothing else. */
export function replaceSection(page: string, name: string, content: string): string {
  const [opening, closing] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
  const start = page.indexOf(opening);
  const end = page.indexOf(closing, start);
  if (start < 0 || end < 0)
    throw new Error(`The page has no place for "${name}". Add ${opening} and ${closing} to it.`);

  return `${page.slice(0, start)}${opening}\n\n${content}\n\n${page.slice(end)}`;
}

/** Rewrites the generated parts of docs/performance.md, and its chart. */
export async function writePage(run: IRun): Promise<void> {
  const file = inCheckout('docs/performance.md');
  let page = await readFile(file, 'utf8');
  for (const [name, content] of Object.entries(sectionsOf(run))) page = replaceSection(page, name, content);

  await writeFile(file, page);
  await writeFile(inCheckout('docs/images/performance.svg'), chartOf(run));
}
