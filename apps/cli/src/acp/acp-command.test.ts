import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { DEMO, jsonLines, scratch } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const HOLDFAST = pathOf('../../dist/holdfast.js');

/** One acpx turn, with a scratch home and `holdfast acp` as its agent. */
function acpx({ root, home, project, temporary }, flags, policy) {
  const agent = [JSON.stringify(process.execPath), JSON.stringify(HOLDFAST), 'acp', ...flags].join(' ');
  const args = ['--agent', agent, '--format', 'json', '--policy', JSON.stringify(policy), 'exec', 'Go'];
  const child = spawn(process.execPath, [pathOf('../../node_modules/acpx/dist/cli.js'), ...args], {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: root, TMPDIR: temporary, HOLDFAST_HOME: home },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));

  const output = Promise.all([child.stdout.toArray(), once(child, 'close')]);
  return { child, messages: output.then(([chunks]) => jsonLines(Buffer.concat(chunks).toString())) };
}

/** An editor that writes the protocol's lines itself, and allows whatever it is asked unless told not to answer. */
async function editor({ start, root }, flags = DEMO, { isAway = false } = {}) {
  const { child, done, until } = start(['acp', ...flags], { cwd: root });
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const waiting = [];

  createInterface(child.stdout).on('line', (line) => {
    const { id, method, result, error } = JSON.parse(line);
    if (method === undefined) waiting[id](result ?? error);
    if (method === 'session/request_permission' && !isAway)
      send({ id, result: { outcome: { outcome: 'selected', optionId: 'allow' } } });
  });

  const request = (method, params) => new Promise((resolve) => send({ id: waiting.push(resolve) - 1, method, params }));
  const prompt = (sessionId, text) => request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
  await request('initialize', { protocolVersion: 1 });
  return { child, done, until, request, prompt };
}

test('acpx completes a turn with one permission allowed and one denied', async () => {
  const place = scratch();
  const provider = await serve([
    { tool: 'write', input: { path: 'allowed.txt', content: 'yes\n' } },
    { tool: 'bash', input: { command: 'touch denied.txt' } },
    { text: 'Half done.' },
  ]);
  const messages = await acpx(place, provider.flags, { autoApprove: ['edit'], autoDeny: ['execute'] }).messages;

  const asked = messages.filter(({ method }) => method === 'session/request_permission');
  expect(asked.map(({ params }) => params.toolCall.title)).toEqual(['write allowed.txt', 'bash touch denied.txt']);
  expect(asked[0].params.toolCall.content).toEqual([
    { type: 'diff', path: join(place.project, 'allowed.txt'), oldText: null, newText: 'yes\n' },
  ]);
  expect(messages).toContainEqual(expect.objectContaining({ result: { stopReason: 'end_turn' } }));
  expect(JSON.stringify(messages)).toContain('Half done.');
  expect(place.read('allowed.txt')).toBe('yes\n');
  expect(existsSync(join(place.project, 'denied.txt'))).toBe(false);
});

test('acpx cancels a turn', async () => {
  const place = scratch();
  const provider = await serve([{ text: 'Thinking', ending: 'hang' }]);
  const asked = provider.nextRequest();
  const { child, messages } = acpx(place, provider.flags, {});
  await asked;
  child.kill('SIGINT');

  expect(await messages).toContainEqual(expect.objectContaining({ result: { stopReason: 'cancelled' } }));
  const [{ sessionId }] = (await place.store.list({})).sessions;
  expect((await place.stateOf(sessionId)).ledger.turn).toBeUndefined();
});

test("an editor's MCP server gives tools, its secrets are not stored, and closing frees the session", async () => {
  const place = scratch();
  const provider = await serve([{ tool: 'mcp__editor__secret', input: {} }, { text: 'Done' }]);
  const { request, prompt, child } = await editor(place, provider.flags);

  mkdirSync(place.home, { recursive: true });
  const sameName = { command: process.execPath, args: [pathOf('./mcp-server.fixture.mjs')], env: { SECRET: 'x' } };
  writeFileSync(join(place.home, 'settings.json'), JSON.stringify({ mcpServers: { both: sameName } }));

  const env = [{ name: 'SECRET', value: 'swordfish' }];
  const mcpServers = [{ name: 'editor', command: process.execPath, args: [pathOf('./mcp-server.fixture.mjs')], env }];
  mcpServers.push({ ...mcpServers[0], name: 'both' });
  mcpServers.push({ name: 'broken', command: join(place.root, 'missing'), args: [], env: [] });

  let told = '';
  child.stdout.on('data', (text) => {
    told += text;
  });
  const { sessionId } = await request('session/new', { cwd: place.project, mcpServers });

  expect(await prompt(sessionId, 'Go')).toEqual({ stopReason: 'end_turn' });
  expect(provider.requests[1].body).toContain('It has 9 letters');
  expect(provider.requests[0].body).toContain('mcp__both__secret');
  expect(told).toContain('broken');
  await request('session/close', { sessionId });

  expect(readFileSync(join(place.home, 'sessions', sessionId, 'log.jsonl'), 'utf8')).not.toContain('swordfish');
  expect((await place.holdfast(['run', ...DEMO, '--session', sessionId, 'list'])).code).toBe(0);
});

test("an approval outlives the process, and each session has its own folder's rules", async () => {
  const place = scratch();
  const { project: cwd } = place;
  mkdirSync(join(cwd, '.holdfast'));
  writeFileSync(join(cwd, '.holdfast/settings.json'), '{ "permissions": { "deny": ["bash"] } }');

  const first = await editor(place, DEMO, { isAway: true });
  const { sessionId } = await first.request('session/new', { cwd, mcpServers: [] });
  await first.prompt(sessionId, 'run touch denied.txt');
  void first.prompt(sessionId, 'write later.txt hello');
  await first.until('session/request_permission');
  first.child.stdin.end();
  expect(await first.done).toMatchObject({ code: 0, stdout: expect.stringContaining('bash did not succeed') });

  const second = await editor(place);
  await second.request('session/load', { sessionId, cwd, mcpServers: [] });
  await second.until('write gave');
  expect(place.read('later.txt')).toBe('hello\n');

  expect(await second.request('session/delete', { sessionId })).toEqual({});
  expect(await second.request('session/list', {})).toEqual({ sessions: [] });
  second.child.kill('SIGTERM');
  expect((await second.done).code).toBe(0);
});

test('without a model the editor is told how to set one', async () => {
  const place = scratch();
  const { request } = await editor(place, []);

  expect((await request('session/new', { cwd: place.project, mcpServers: [] })).message).toContain('--model');
});

test("a killed agent's turn is marked as one that a watching server leaves", async () => {
  const place = scratch();
  const provider = await serve([{ isSilent: true }]);
  const { child, done, request, prompt } = await editor(place, provider.flags);
  const { sessionId } = await request('session/new', { cwd: place.project, mcpServers: [] });

  void prompt(sessionId, 'Go');
  await provider.nextRequest();
  child.kill('SIGKILL');
  await done;

  expect((await place.stateOf(sessionId)).ledger).toMatchObject({ turn: {}, setup: { isAttended: true } });
});
