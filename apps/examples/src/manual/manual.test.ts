import { expect, test } from 'vitest';
import { checkSnippets } from './compile.js';
import { checkLinks } from './links.js';
import { formatProblem, listPages, listReleased, readPage } from './pages.js';
import { checkLanguages, snippetsOf } from './snippets.js';

const paths = process.env.PAGES?.trim().split(/[\s,]+/) ?? [...listPages(), ...listReleased()];
const pages = paths.map((path) => readPage(path));

const report = (problems) => problems.map(formatProblem).join('\n');

test('every block of code in the manual, and in those of earlier releases, compiles', { timeout: 300_000 }, () => {
  expect(report([...pages.flatMap(checkLanguages), ...checkSnippets(pages.flatMap(snippetsOf))])).toBe('');
});

test('every relative link in the manual leads somewhere', () => {
  expect(report(pages.flatMap(checkLinks))).toBe('');
});
