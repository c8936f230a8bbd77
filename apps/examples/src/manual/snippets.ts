import type { Code, RootContent } from 'mdast';
import { visit } from 'unist-util-visit';
import type { IPage, IProblem } from './pages.js';

const CODE = ['ts', 'tsx', 'js', 'jsx'];
const NOT_CODE = ['sh', 'bash', 'shell', 'json', 'jsonc', 'yaml', 'sql', 'http', 'markdown', 'mermaid', 'text'];
const PREAMBLE = /^<!-- given\b(.*)-->$/s;

/** A block of TypeScript or JavaScript in a page. */
export interface ISnippet {
  path: string;
  language: string;
  /** What readers see. */
  code: string;
  /** The hidden preamble and the code, each on the lines that it has in the page. */
  source: string;
  /** The line of the opening fence. */
  line: number;
}

function lineOf(node: RootContent): number {
  return node.position?.start.line ?? 1;
}

function padTo(line: number, text: string): string {
  return text + '\n'.repeat(line - text.split('\n').length);
}

function preambleIn(node: RootContent | undefined): string {
  if (node?.type !== 'html') return '';

  const preamble = PREAMBLE.exec(node.value)?.[1];
  return preamble ? padTo(lineOf(node), '') + preamble : '';
}

function blocksOf(page: IPage): { block: Code; before: RootContent | undefined }[] {
  const blocks: ReturnType<typeof blocksOf> = [];

  visit(page.tree, 'code', (block, index = 0, parent) => {
    blocks.push({ block, before: parent?.children[index - 1] });
  });

  return blocks;
}

/** The blocks of a page that are compiled. */
export function snippetsOf(page: IPage): ISnippet[] {
  return blocksOf(page).flatMap(({ block, before }) => {
    if (!block.lang || !CODE.includes(block.lang)) return [];

    const line = lineOf(block);
    const source = padTo(line + 1, preambleIn(before)) + block.value;
    return { path: page.path, language: block.lang, code: block.value, source, line };
  });
}

/** Finds the blocks whose language is missing or unknown, which would otherwise go unchecked. */
export function checkLanguages(page: IPage): IProblem[] {
  const known = [...CODE, ...NOT_CODE];
  const message = `Give this block one of these languages: ${known.join(', ')}.`;

  return blocksOf(page)
    .filter(({ block }) => !known.includes(block.lang ?? ''))
    .map(({ block }) => ({ path: page.path, line: lineOf(block), message }));
}
