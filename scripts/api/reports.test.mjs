// Compares the public API with the reports in api/. `npm run api -- --update` rewrites them.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { createProgram } from '../../apps/cli/src/program/commands.ts';
import { OPERATIONS } from '../../packages/interface/src/session/index.ts';
import { agUiRoutes } from '../../packages/transport-http/src/ag-ui/index.ts';
import { aiSdkRoutes } from '../../packages/transport-http/src/ai-sdk/index.ts';
import { openApiDocument } from '../../packages/transport-http/src/server/openapi.ts';
import { entryPointsOf, publishedPackages, ROOT } from '../workspace.mjs';
import { reportCommands } from './command-report.mjs';
import { PackageReporter } from './package-report.mjs';
import { reportRoutes } from './route-report.mjs';

const FOLDER = join(ROOT, 'api');
const libraries = publishedPackages().filter((published) => entryPointsOf(published).length > 0);
const reporter = new PackageReporter(libraries);

function reportAccess() {
  const lines = Object.entries(OPERATIONS).map(
    ([name, { access, needsAdmin }]) => `${name}: ${access}${needsAdmin ? ', or admin for some arguments' : ''}\n`,
  );
  return lines.sort().join('');
}

const reports = {
  ...Object.fromEntries(
    libraries.map((library) => [`${basename(library.folder)}.txt`, () => reporter.report(library)]),
  ),
  'operations.txt': reportAccess,
  'command-line.txt': () => reportCommands(createProgram()),
  'http-routes.txt': () => reportRoutes(openApiDocument([aiSdkRoutes(), agUiRoutes()])),
};

it.each(Object.keys(reports))('api/%s is up to date', async (name) => {
  await expect(reports[name]()).toMatchFileSnapshot(join(FOLDER, name));
});

it('no package that has a report is gone', () => {
  expect(readdirSync(FOLDER).filter((name) => name.endsWith('.txt') && !(name in reports))).toEqual([]);
});
