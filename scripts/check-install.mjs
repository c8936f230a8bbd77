// Installs Holdfast outside the checkout, from its tarballs and from git, and uses it there: npm run test:install
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { commandCases, inNewProject, newDatabaseStore, startDeadEnd, WITH_SERVICES } from './install/command-cases.mjs';
import { commonJsCases } from './install/commonjs-cases.mjs';
import { startFakeAnthropic } from './install/fake-anthropic.mjs';
import { bareEnvironment, install, run, start } from './install/programs.mjs';
import { releasedCases } from './install/released-cases.mjs';
import { entryPointsOf, publishedPackages, ROOT, readManifest } from './workspace.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'holdfast-install-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const [, README_EXAMPLE] = /^```ts\n(.*?)^```$/ms.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));

const packages = publishedPackages();
const cli = readManifest(join(ROOT, 'apps/cli'));

function newFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

const tarballs = newFolder('tarballs');
const tarballOf = (name) => join(tarballs, `${name.replace('@holdfast/', 'holdfast-')}-${cli.version}.tgz`);

await run(process.execPath, [join(ROOT, 'scripts/pack.mjs'), tarballs]);

describe('all the tarballs, in an empty folder', () => {
  const folder = newFolder('everything');
  const runHere = (command, args, variables) =>
    run(command, args, { cwd: folder, env: bareEnvironment(folder, variables) });

  /** Compiles with TypeScript 6 and 7. Checks the declarations of every package that the file reaches, too. */
  async function compile(file) {
    const flags = ['--strict', '--skipLibCheck', 'false', '--module', 'nodenext', '--target', 'es2023'];

    for (const compiler of ['typescript/bin/tsc6', '@typescript/native/bin/tsc']) {
      await runHere(process.execPath, [join('node_modules', compiler), ...flags, '--types', 'node', file]);
    }
  }

  before(() => {
    const versions = { ...readManifest(ROOT).devDependencies, ...cli.dependencies };
    const names = ['typescript', '@typescript/native', '@types/node', '@ai-sdk/anthropic', 'zod'];
    const others = names.map((name) => `${name}@${versions[name]}`);
    const ours = packages.map(({ manifest }) => tarballOf(manifest.name));

    // The second is an optional peer. The first is for the declarations of Anthropic's provider.
    return install(folder, [...ours, ...others, '@types/json-schema@7', '@opentelemetry/api@1']);
  });

  for (const { name } of packages.map(({ manifest }) => manifest)) {
    it(`${name} is complete, passes publint, and needs our other packages at its own version`, async () => {
      const installed = join(folder, 'node_modules', name);
      const { dependencies, peerDependencies } = readManifest(installed);

      for (const file of ['README.md', 'CHANGELOG.md']) assert.ok(existsSync(join(installed, file)), file);
      assert.equal(readFileSync(join(installed, 'LICENSE'), 'utf8'), readFileSync(join(ROOT, 'LICENSE'), 'utf8'));

      await run(join(ROOT, 'node_modules/.bin/publint'), ['run', tarballOf(name), '--strict']);

      for (const [other, range] of Object.entries({ ...dependencies, ...peerDependencies })) {
        if (other.startsWith('@holdfast/')) assert.equal(range, cli.version, other);
      }
    });
  }

  it('every entry point type-checks and imports', async () => {
    const specifiers = packages.flatMap(entryPointsOf).map(({ specifier }) => specifier);
    const lines = specifiers.map((specifier, index) => `export * as entry${index} from '${specifier}';\n`);
    writeFileSync(join(folder, 'entry-points.ts'), lines.join(''));

    await compile('entry-points.ts');
    await runHere(process.execPath, ['entry-points.js']);
  });

  it("the README's example type-checks and runs", async (test) => {
    writeFileSync(join(folder, 'example.ts'), README_EXAMPLE);
    await compile('example.ts');

    const provider = await startFakeAnthropic(test, [{ tool: 'refund', input: { orderId: '1009' } }, 'All done.']);
    assert.match(await runHere(process.execPath, ['example.js'], provider.variables), /All done\./);

    const [refund] = provider.toolResults();
    assert.ok(!refund.is_error);
    assert.match(JSON.stringify(refund.content), /1009/);
  });

  releasedCases(folder);
  commandCases(folder);

  it('starts a worker of a cluster', WITH_SERVICES, async (test) => {
    const args = ['worker', '--model', 'demo', '--temporal', process.env.HOLDFAST_TEST_TEMPORAL];
    const project = inNewProject(folder, { HOLDFAST_STORE: newDatabaseStore() });

    assert.match(await start(test, join(folder, 'node_modules/.bin/holdfast'), args, project), /^Ready/);
  });
});

describe("the README's four tarballs alone", () => {
  const folder = newFolder('four');
  const names = ['interface', 'framework', 'store-file', 'model-ai-sdk'].map((name) => `@holdfast/${name}`);

  before(() => install(folder, [...names.map(tarballOf), 'zod@4', '@ai-sdk/anthropic@3']));

  it('run its example', async (test) => {
    writeFileSync(join(folder, 'example.mjs'), README_EXAMPLE);
    const provider = await startFakeAnthropic(test, [{ tool: 'refund', input: { orderId: '1009' } }, 'All done.']);

    const options = { cwd: folder, env: bareEnvironment(folder, provider.variables) };
    assert.match(await run(process.execPath, ['example.mjs'], options), /Approving refund.*All done\./s);
  });
});

describe('a project that is on zod 3', () => {
  const folder = newFolder('zod-3');
  const names = ['interface', 'framework', 'store-file', 'model-ai-sdk'].map((name) => `@holdfast/${name}`);

  before(() => install(folder, [...names.map(tarballOf), 'zod@3', '@ai-sdk/anthropic@3']));

  it("keeps its zod, and runs a tool whose schema is that zod's", async (test) => {
    assert.match(readManifest(join(folder, 'node_modules/zod')).version, /^3\./);

    writeFileSync(join(folder, 'example.mjs'), README_EXAMPLE);
    const calls = [{}, { orderId: '1009' }].map((input) => ({ tool: 'refund', input }));
    const provider = await startFakeAnthropic(test, [...calls, 'All done.']);

    const options = { cwd: folder, env: bareEnvironment(folder, provider.variables) };
    assert.match(await run(process.execPath, ['example.mjs'], options), /Approving refund.*All done\./s);

    const [refused, refund] = provider.toolResults();
    assert.match(JSON.stringify(refused.content), /orderId.*Required/);
    assert.ok(!refund.is_error);
    assert.match(JSON.stringify(refund.content), /1009/);
  });
});

describe('a CommonJS project', () => {
  const names = [
    'interface',
    'framework',
    'store-file',
    'store-postgres',
    'model-ai-sdk',
    'transport',
    'transport-http',
    'transport-ws',
  ];
  const chosen = packages.filter(({ manifest }) => names.includes(manifest.name.replace('@holdfast/', '')));

  commonJsCases(
    newFolder('commonjs'),
    chosen.map(({ manifest }) => tarballOf(manifest.name)),
    chosen.flatMap(entryPointsOf).map(({ specifier }) => specifier),
  );
});

describe('the transports, without the framework', () => {
  const folder = newFolder('transports');
  const options = { cwd: folder, env: bareEnvironment(folder) };
  const names = ['interface', 'transport', 'transport-http', 'transport-ws'].map((name) => `@holdfast/${name}`);

  before(() => install(folder, names.map(tarballOf)));

  it('the framework is not installed', async () => {
    const importing = run(process.execPath, ['--eval', 'import("@holdfast/framework")'], options);
    await assert.rejects(importing, { stderr: /Cannot find package '@holdfast\/framework'/ });
    assert.doesNotMatch(readFileSync(join(folder, 'package-lock.json'), 'utf8'), /@holdfast\/framework/);
  });

  it('they carry a turn of the session double', async () => {
    copyFileSync(join(ROOT, 'scripts/install/transport-consumer.mjs'), join(folder, 'consumer.mjs'));
    assert.equal(await run(process.execPath, ['consumer.mjs'], options), 'Echo: HTTP\nEcho: WebSocket\n');
  });
});

/** Commits the checkout to a repository of its own, so that it need not be a whole clone, or have all its changes committed. */
async function newRepository() {
  const repository = newFolder('repository');
  const git = (...args) => run('git', args, { cwd: repository, env: bareEnvironment(scratch) });

  await git('init');
  await git('--work-tree', ROOT, 'add', '--all');
  await git('-c', 'user.name=Holdfast', '-c', 'user.email=', 'commit', '--quiet', '--message', 'The checkout');
  return repository;
}

describe('the repository, installed from git', () => {
  const folder = newFolder('from-git');

  before(async () => install(folder, [`git+${pathToFileURL(await newRepository())}`]));

  it('has the version of the packages', () => {
    assert.equal(readManifest(join(folder, 'node_modules/holdfast')).version, cli.version);
  });

  commandCases(folder);

  it('says that a cluster needs another package', async (test) => {
    const address = await startDeadEnd(test);
    const away = ['--temporal', address, '--store', `postgres://${address}/none`];
    const working = run(join(folder, 'node_modules/.bin/holdfast'), ['worker', ...away], inNewProject(folder));
    await assert.rejects(working, { code: 2, stderr: /needs the optional package @holdfast\/cluster-temporal/ });
  });
});
