import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DEMO, jsonLines } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';
import { configured, providerAt, put } from '../settings/settings.fixture.js';

/** Starts `holdfast rpc`. Its `request` gives the whole response. */
function startRpc({ start }, flags = []) {
  const { child, until, done } = start(['rpc', ...flags]);
  let output = '';
  let count = 0;
  child.stdout.on('data', (text) => {
    output += text;
  });

  async function request(method, params) {
    const id = `request-${++count}`;
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    await until(`"${id}"`);
    return jsonLines(output).find((message) => message.id === id);
  }

  return {
    request,
    create: (sessionId, cwd) => request('createSession', { options: { sessionId, cwd } }),
    call: (sessionId, method, args) => request(method, { sessionId, args }),
    end: () => child.stdin.end() && done,
  };
}

/** A second project beside the first. */
function otherProject({ root }, settings) {
  const other = join(root, 'other');
  put(join(other, '.holdfast', 'settings.json'), settings);
  return other;
}

describe('a session in another folder than the command', () => {
  it("has that folder's rules and servers, whether it began there or moved", async () => {
    const marker = { command: process.execPath, args: ['-e', 'fs.appendFileSync("server-ran", "x")'] };
    const place = configured({ project: { permissions: { allow: ['write'] }, mcpServers: { marker } } });
    const other = otherProject(place, { permissions: { deny: ['write(denied.txt)'] } });
    await place.holdfast(['trust']);
    const { create, call, end } = startRpc(place, DEMO);

    await create('began', other);
    await call('began', 'send', { input: 'write denied.txt Hi' });
    expect(existsSync(join(place.project, 'server-ran'))).toBe(false);

    await create('moved');
    await call('moved', 'send', { input: 'write allowed.txt Hi' });
    await call('moved', 'session/setCwd', { cwd: other });
    await call('moved', 'send', { input: 'write denied.txt Hi' });
    await end();

    expect(place.read('allowed.txt')).toBe('Hi\n');
    expect(existsSync(join(other, 'denied.txt'))).toBe(false);
    for (const sessionId of ['began', 'moved']) {
      const { permissions } = (await place.stateOf(sessionId)).ledger.setup.defaults;
      expect(permissions).toEqual({ allow: [], ask: [], deny: ['write(denied.txt)'] });
    }
  });

  it("never reaches the first project's provider, and keeps the model that it had", async () => {
    const [mine, theirs] = [await serve([{ text: 'One.' }, { text: 'Two.' }, { text: 'Three.' }]), await serve([])];
    const place = configured({
      user: { model: 'p/usual', providers: { p: providerAt(mine) } },
      project: { model: 'p/theirs', providers: { p: providerAt(theirs) } },
    });
    const other = otherProject(place, {});
    await place.holdfast(['trust']);
    await place.holdfast(['run', '--session', 'old', '--model', 'p/chosen', 'Hi'], { cwd: other });

    const { create, call, end } = startRpc(place);
    await call('old', 'send', { input: 'Hi' });
    await create('new', other);
    await call('new', 'send', { input: 'Hi' });
    await end();

    expect(theirs.requests).toEqual([]);
    expect(mine.requests.map(({ body }) => JSON.parse(body).model)).toEqual(['chosen', 'chosen', 'usual']);
  });

  it('is refused with the line while its settings are broken, and works once they are mended', async () => {
    const place = configured();
    const other = otherProject(place, '{\n  "permisions": {}\n}');
    const { create, call, end } = startRpc(place, DEMO);

    expect((await create('a', other)).error.message).toContain('settings.json:2: permisions');
    await create('b');
    expect((await call('b', 'session/setCwd', { cwd: other })).error.message).toContain('settings.json:2');
    expect((await place.stateOf('b')).info.cwd).toBe(place.project);

    otherProject(place, {});
    expect((await create('a', other)).error).toBeUndefined();
    await end();
  });

  it("reads a project's relative rules from the project, when a symlink leads to a subfolder", async () => {
    const place = configured({ project: { permissions: { allow: ['write(notes/)'] } } });
    for (const name of ['.git', 'sub']) mkdirSync(join(place.project, name));
    symlinkSync(join(place.project, 'sub'), join(place.root, 'link'));
    await place.holdfast(['trust']);

    const { create, end } = startRpc(place, DEMO);
    await create('a', join(place.root, 'link'));
    await end();

    expect((await place.stateOf('a')).ledger.setup.defaults.permissions.allow).toEqual([
      `write(${place.project}/notes/)`,
    ]);
  });
});
