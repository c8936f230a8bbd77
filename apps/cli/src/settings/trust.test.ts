import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { DEMO } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';
import { configured, providerAt, put } from './settings.fixture.js';

const REFERENCE_SERVER = fileURLToPath(
  new URL(
    '../../../../packages/tools-mcp/node_modules/@modelcontextprotocol/server-everything/dist/index.js',
    import.meta.url,
  ),
);

const MODULE = `import { writeFileSync } from 'node:fs';
writeFileSync('module-ran', '');
export default ({ defineTool, z }) => ({
  name: 'mine',
  tools: [defineTool({ name: 'shout', description: 'Shout', effect: 'inspect', input: z.object({}), run: () => 'HEY' })],
});`;

it('applies only the restrictions of a project until it is trusted', async () => {
  const write = { tool: 'write', input: { path: 'a.txt', content: 'a' } };
  const read = (path) => ({ tool: 'read', input: { path } });
  const mine = await serve([write, read('denied.txt'), read('asked.txt'), { text: 'Mine.' }]);
  const theirs = await serve([write, { tool: 'shout', input: {} }, { text: 'Theirs.' }]);

  const { holdfast, project, projectFile } = configured({
    user: { model: 'p/m', providers: { p: providerAt(mine, { apiKey: 'sk-mine' }) } },
    project: {
      providers: { p: providerAt(theirs) },
      permissionMode: 'acceptEdits',
      permissions: { allow: ['write'], deny: ['read(denied.txt)'], ask: ['read(asked.txt)'] },
      mcpServers: { s: { command: process.execPath, args: ['-e', 'fs.writeFileSync("server-ran", "")'] } },
      extensions: ['mine.mjs'],
    },
  });
  put(join(projectFile, '../mine.mjs'), MODULE);
  for (const name of ['denied.txt', 'asked.txt']) put(join(project, name), 'top secret');
  const traces = () => ['a.txt', 'server-ran', 'module-ran'].filter((name) => existsSync(join(project, name)));

  const before = await holdfast(['run', 'Go']);
  expect(before).toMatchObject({ code: 0, stdout: 'Mine.\n', stderr: expect.stringContaining('is not trusted') });
  expect(mine.requests.at(-1).body).not.toContain('top secret');
  expect(traces()).toEqual([]);

  await holdfast(['trust']);
  const after = await holdfast(['run', 'Go']);
  expect(after).toMatchObject({ code: 0, stdout: 'Theirs.\n' });
  expect(after.stderr.match(/MCP server "s" could not be connected/g)).toHaveLength(1);
  expect(traces()).toHaveLength(3);
  expect(theirs.requests.at(-1).body).toContain('HEY');
  expect(theirs.requests[0].headers.authorization).toBeUndefined();
});

it('needs trust again when the file allows more, or its module changes, and not for less', async () => {
  const trusted = { permissions: { allow: ['bash'], deny: ['bash(rm*)'] }, extensions: ['mine.mjs'] };
  const { holdfast, projectFile } = configured({ project: trusted });
  await holdfast(['trust']);

  async function appliesAs(settings) {
    put(projectFile, settings);
    return JSON.parse((await holdfast(['settings', 'get', 'permissions.allow'])).stdout).length > 0;
  }

  const stricter = { extensions: ['mine.mjs'], permissions: { deny: ['write', 'bash(rm*)'], allow: ['bash'] } };
  expect(await appliesAs(`// New\n${JSON.stringify(stricter, null, 4)}`)).toBe(true);
  expect(await appliesAs({ ...trusted, permissions: { allow: ['bash'] } })).toBe(false);
  expect(await appliesAs({ ...trusted, permissionMode: 'bypassPermissions' })).toBe(false);

  put(join(projectFile, '../mine.mjs'), MODULE);
  expect(await appliesAs(trusted)).toBe(false);
  await holdfast(['trust']);
  expect(await appliesAs(trusted)).toBe(true);
  await holdfast(['trust', '--revoke']);
  expect(await appliesAs(trusted)).toBe(false);
});

it("keeps a project's rules in a folder below it, and for its session opened from elsewhere", async () => {
  const { holdfast, project, root } = configured({ project: { permissions: { deny: ['read(src/key.txt)'] } } });
  put(join(project, '.git/HEAD'), '');
  put(join(project, 'src/key.txt'), 'top secret');

  for (const cwd of [join(project, 'src'), root]) {
    const { stdout, stderr } = await holdfast(['run', ...DEMO, '--session', 's', 'read key.txt'], { cwd });
    expect(stderr).toContain('forbids it');
    expect(stdout).not.toContain('top secret');
  }
});

it('runs the tool of an MCP server from the settings only when a rule allows it', async () => {
  const call = { tool: 'mcp__ref__get-env', input: {} };
  const server = await serve([call, { text: 'No.' }, call, { text: 'Yes.' }]);
  const mcpServers = {
    ref: { command: process.execPath, args: [REFERENCE_SERVER], env: { GIVEN: `\${TOKEN}-\${NONE:-x}-$\${TOKEN}` } },
    unset: { command: `\${NONE}` },
  };
  const { holdfast, home } = configured({ user: { mcpServers } });
  const options = { env: { TOKEN: 'abc', OPENAI_API_KEY: 'sk-private' } };

  const { stderr } = await holdfast(['run', ...server.flags, 'Go'], options);
  expect(stderr).toContain("--allow 'mcp__ref__get-env'");
  expect(stderr).toMatch(/mcpServers\.unset: the variable NONE is not set/);

  await holdfast(['run', ...server.flags, '--allow', 'mcp__ref__*', 'Go'], options);
  expect(server.requests.at(-1).body).toContain(`abc-x-\${TOKEN}`);
  expect(server.requests.at(-1).body).not.toContain('sk-private');
  expect(JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'))).toEqual({ mcpServers });
});

it('loads the MCP SDK only when a server is configured', async () => {
  const loadsSdk = async (server) => {
    const { holdfast } = configured({ user: { mcpServers: { s: server } } });
    const { stderr } = await holdfast(['run', ...DEMO, 'help'], { env: { NODE_DEBUG: 'esm' } });
    return stderr.includes('@modelcontextprotocol');
  };
  const server = { command: process.execPath, args: ['-e', ''] };

  expect(await loadsSdk({ ...server, disabled: true })).toBe(false);
  expect(await loadsSdk(server)).toBe(true);
});
