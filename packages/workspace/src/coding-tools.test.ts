import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { codingTools, createNodeShell } from './index.js';
import { openTrustingSession } from './session.fixture.js';

it('offers its tools and names the working directory', async () => {
  const { call, model, cwd } = await openTrustingSession();
  await call('glob', { pattern: '*' });

  const [request] = model.requests;
  expect(
    request.tools
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe('ask_user bash edit glob grep read write');
  expect(JSON.stringify(request)).toContain(`The working directory is ${cwd}.`);
});

it('reaches files and commands only through the ports that it is given', async () => {
  const stored = new Map();
  const files = {
    realPath: async (path) => path,
    stat: async (path) => stored.get(path) && { type: 'file', size: stored.get(path).length },
    async *read(path) {
      for (const byte of stored.get(path)) yield Uint8Array.of(byte);
    },
    write: async (path, bytes) => void stored.set(path, bytes),
  };
  const shell = { run: async ({ command }) => ({ output: `boxed ${command}`, exitCode: 0, timedOut: false }) };
  const { call, model, cwd } = await openTrustingSession({ tools: { files, shell } });

  await call('write', { path: 'file', content: '\uFEFFcafé\r\nend' });
  await call('edit', { path: 'file', oldText: 'caf', newText: 'th' });

  expect((await call('read', { path: 'file' })).text).toBe('1\tthé\n2\tend');
  expect((await call('bash', { command: 'touch made' })).text).toBe('boxed touch made');
  expect(readdirSync(cwd)).toEqual([]);
  expect(
    model.requests[0].tools
      .map(({ name }) => name)
      .sort()
      .join(' '),
  ).toBe('ask_user bash edit read write');
});

it('refuses options that it does not know or cannot use', () => {
  expect(() => codingTools({ protectFolders: ['.git'] })).toThrow(/protectFolders/);
  expect(() => codingTools({ files: {} })).toThrow(/files.realPath/);
  expect(() => createNodeShell({ timeoutMs: 0 })).toThrow(/timeoutMs/);
});
