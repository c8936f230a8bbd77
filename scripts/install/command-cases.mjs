// What an installed `holdfast` must do, however it was installed.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { it } from 'node:test';
import { spawn as spawnInTerminal } from '@lydell/node-pty';
import { ROOT, readManifest } from '../workspace.mjs';
import { startFakeAnthropic } from './fake-anthropic.mjs';
import { bareEnvironment, run, start } from './programs.mjs';

const { HOLDFAST_TEST_POSTGRES } = process.env;
const LIMIT = { timeout: 180_000 };

/** The options of a test that needs the servers of scripts/services.mjs. */
export const WITH_SERVICES = { ...LIMIT, skip: !HOLDFAST_TEST_POSTGRES && 'run it through scripts/services.mjs' };

/** The URL of an empty PostgreSQL store. */
export function newDatabaseStore() {
  const url = new URL(HOLDFAST_TEST_POSTGRES);
  url.searchParams.set('schema', `install_${randomUUID().slice(0, 8)}`);
  return url.href;
}

/** The options for running a program in a new project, with a new home. */
export function inNewProject(folder, variables) {
  const home = mkdtempSync(join(folder, 'home-'));
  const cwd = join(home, 'project');
  mkdirSync(cwd);
  return { cwd, env: bareEnvironment(home, variables) };
}

/** Gives the address of a server that hangs up on everyone. */
export async function startDeadEnd(test) {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

/** Adds the tests of the command that is installed in `folder`. */
export function commandCases(folder) {
  const holdfast = join(folder, 'node_modules/.bin/holdfast');

  async function assertKeepsSession(store) {
    const project = inNewProject(folder, { HOLDFAST_STORE: store });

    await run(holdfast, ['run', '--model', 'demo', '--session', 'kept', 'Remember the heron'], project);
    assert.match(await run(holdfast, ['sessions', 'show', 'kept'], project), /Remember the heron/);
  }

  it('says its version', async () => {
    const { version } = readManifest(join(ROOT, 'apps/cli'));
    assert.equal(await run(holdfast, ['--version'], inNewProject(folder)), `${version}\n`);
  });

  it('runs a turn with grep, edit and bash', LIMIT, async (test) => {
    const provider = await startFakeAnthropic(test, [
      { tool: 'grep', input: { pattern: 'Helo' } },
      { tool: 'edit', input: { path: 'greeting.txt', oldText: 'Helo', newText: 'Hello' } },
      { tool: 'bash', input: { command: 'echo now && cat greeting.txt' } },
      'Mended.',
    ]);
    const project = inNewProject(folder, provider.variables);
    const file = join(project.cwd, 'greeting.txt');
    writeFileSync(file, 'Helo, world\n');

    // Only the shell parser can tell that these two rules cover the command.
    const permissions = ['--mode', 'acceptEdits', '--allow', 'bash(echo *)', '--allow', 'bash(cat *)'];
    const model = ['--model', 'anthropic/claude-sonnet-4-5', '--base-url', provider.url];
    assert.equal(await run(holdfast, ['run', ...model, ...permissions, 'Mend the greeting'], project), 'Mended.\n');

    const [found, , shown] = provider.toolResults().map(({ content }) => JSON.stringify(content));
    assert.match(found, /greeting\.txt.*Helo, world/);
    assert.equal(readFileSync(file, 'utf8'), 'Hello, world\n');
    assert.match(shown, /now\\nHello, world/);
  });

  it("reads the front matter of a project's skill", LIMIT, async (test) => {
    const provider = await startFakeAnthropic(test, ['Hello.']);
    const project = inNewProject(folder, provider.variables);
    const skill = join(project.cwd, '.holdfast/skills/tea');
    mkdirSync(skill, { recursive: true });
    writeFileSync(join(skill, 'SKILL.md'), '---\nname: tea\ndescription: Brews a pot\n---\nBoil water.\n');

    await run(holdfast, ['run', '--model', 'anthropic/claude-sonnet-4-5', '--base-url', provider.url, 'Hi'], project);
    assert.match(JSON.stringify(provider.requests), /Brews a pot/);
  });

  it('serves the web client', LIMIT, async (test) => {
    const url = await start(test, holdfast, ['serve', '--model', 'demo', '--port', '0'], inNewProject(folder));
    const page = await (await fetch(url)).text();
    const assets = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => new URL(path, url));

    const types = [];
    for (const asset of assets) {
      const response = await fetch(asset);
      assert.equal(response.status, 200, asset.href);
      assert.notEqual(await response.text(), '', asset.href);
      types.push(response.headers.get('content-type').split(';')[0]);
    }
    assert.deepEqual(new Set(types), new Set(['image/svg+xml', 'text/javascript', 'text/css']));
  });

  it('draws the terminal chat, and locks its session', LIMIT, async (test) => {
    const project = inNewProject(folder);
    const session = ['--model', 'demo', '--session', 'held'];
    const terminal = spawnInTerminal(holdfast, session, { ...project, name: 'xterm-256color' });
    const exited = new Promise((resolve) => terminal.onExit(resolve));
    test.after(() => {
      terminal.kill();
      return exited;
    });

    let screen = '';
    const drawn = new Promise((resolve) => {
      terminal.onData((text) => {
        screen += text;
        if (screen.includes('╭')) resolve();
      });
    });
    await Promise.race([drawn, exited]);

    assert.match(screen, /╭/);
    await assert.rejects(run(holdfast, ['run', ...session, 'list'], project), /open in another process/);
  });

  it('plays the tour', LIMIT, async () => {
    assert.match(await run(holdfast, ['demo'], inNewProject(folder)), /ok +the tool ran once/);
  });

  if (isBuiltin('node:sqlite')) {
    it('keeps a session in SQLite', LIMIT, () => assertKeepsSession('sqlite:sessions.db'));
  } else {
    it('says what SQLite needs on this Node', LIMIT, () =>
      assert.rejects(assertKeepsSession('sqlite:sessions.db'), { stderr: /better-sqlite3/ }),
    );
  }

  it('says so when PostgreSQL does not answer', LIMIT, async (test) => {
    const args = ['sessions', 'list', '--store', `postgres://${await startDeadEnd(test)}/none`];
    await assert.rejects(run(holdfast, args, inNewProject(folder)), { code: 1, stderr: /PostgreSQL/ });
  });

  it('keeps a session in PostgreSQL', WITH_SERVICES, () => assertKeepsSession(newDatabaseStore()));

  it('starts a replica that is ready', WITH_SERVICES, async (test) => {
    const project = inNewProject(folder, { HOLDFAST_STORE: newDatabaseStore() });
    const url = await start(test, holdfast, ['serve', '--replica', '--model', 'demo', '--port', '0'], project);

    assert.equal((await fetch(new URL('/readyz', url))).status, 200);
  });
}
