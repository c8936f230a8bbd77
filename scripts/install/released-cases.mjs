// The programs from the manuals of earlier releases must still run.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import ts from 'typescript';
import { ROOT } from '../workspace.mjs';
import { bareEnvironment, run } from './programs.mjs';

const RELEASED = join(ROOT, 'apps/examples/released');
const BLOCK = /^```\w+\n(.*?)^```\n(?:<!-- prints ([^\n]+) -->$)?/gms;

/** The blocks of a page that a `prints` comment follows. */
function programsOf(page) {
  const text = readFileSync(join(RELEASED, page), 'utf8');
  const lineAt = (index) => text.slice(0, index).split('\n').length;

  return [...text.matchAll(BLOCK)]
    .map(({ 1: code, 2: prints, index }) => ({ code, prints, line: lineAt(index) }))
    .filter(({ prints }) => prints);
}

/** Adds a test for each of those programs, with the packages that are installed in `folder`. */
export function releasedCases(folder) {
  const compilerOptions = { module: 'esnext', target: 'es2023' };

  for (const page of readdirSync(RELEASED)) {
    const programs = programsOf(page);
    assert.notEqual(programs.length, 0, `${page} has no block that runs.`);

    for (const { code, prints, line } of programs) {
      it(`runs the released example at ${page}:${line}`, async () => {
        writeFileSync(join(folder, 'released.mjs'), ts.transpile(code, compilerOptions));

        const output = await run(process.execPath, ['released.mjs'], { cwd: folder, env: bareEnvironment(folder) });
        assert.ok(output.includes(prints), output);
      });
    }
  }
}
