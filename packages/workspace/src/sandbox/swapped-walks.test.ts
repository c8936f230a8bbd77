import { chmodSync, readdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createNodeFileSystem, createSandboxShell, workspace } from '../index.js';
import { makeFolder, openSession, openTrustingSession, STORAGE_FORMS } from '../session.fixture.js';

/** A project, and a function that once puts a symlink to a folder outside in place of its `a`. */
function prepare(inside, outside) {
  const [cwd, far] = [makeFolder(inside), makeFolder(outside)];
  let isDue = true;

  function swap() {
    if (!isDue) return;
    isDue = false;
    renameSync(join(cwd, 'a'), join(makeFolder(), 'a'));
    symlinkSync(far, join(cwd, 'a'));
  }
  return { cwd, swap, hasSwapped: () => !isDue };
}

/** This disk, on which something happens just after a path has been looked at. */
function diskThat(action, path) {
  const disk = createNodeFileSystem();
  return { ...disk, stat: (given) => disk.stat(given).finally(() => given === path && action()) };
}

describe('a folder that becomes a symlink on the way', () => {
  it.each([
    ['grep', 'hunter'],
    ['glob', '*'],
  ])('shows %s nothing outside', async (tool, pattern) => {
    const { cwd, swap, hasSwapped } = prepare({ 'a/b/file': '' }, { 'b/file': 'hunter2', 'b/hunter2': '' });
    const tools = { shell: createSandboxShell(), files: diskThat(swap, join(cwd, 'a/b')) };
    const { call, logText } = await openSession({ cwd, tools });

    await call(tool, { pattern, path: 'a/b' });
    expect(hasSwapped()).toBe(true);
    expect(await logText()).not.toContain('hunter2');
  });

  it('gives the model no instructions from outside', async () => {
    const { cwd, swap, hasSwapped } = prepare({ 'AGENTS.md': '@a/more.md', 'a/more.md': '' }, { 'more.md': 'hunter2' });
    let looks = 0;

    // The first look finds the import, and the second comes after it has been judged.
    const files = diskThat(() => ++looks === 2 && swap(), join(cwd, 'a/more.md'));
    const { session, model } = await openSession({ cwd, extension: workspace({ home: makeFolder(), files }) });

    await session.send('Hello');
    expect(hasSwapped()).toBe(true);
    expect(JSON.stringify(model.requests)).not.toContain('hunter2');
  });

  it('puts nothing from outside into a snapshot', async () => {
    const { cwd, swap, hasSwapped } = prepare({ 'a/file': 'old', 'z/.git/HEAD': '' }, { file: 'hunter2' });
    let isCalled = false;

    // The scan looks for this repository's index after it has listed `a`, and before any file is copied.
    const { call, session, logText } = await openTrustingSession({
      cwd,
      tools: { files: diskThat(() => isCalled && swap(), join(cwd, 'z/.git')) },
    });

    session.on('tool_start', () => {
      isCalled = true;
    });

    await call('bash', { command: 'rm a; mkdir a; echo new > a/file' });
    expect(hasSwapped()).toBe(true);
    expect(JSON.stringify(await session.executeCommand('/diff')) + (await logText())).not.toContain('hunter2');
  });
});

describe('a search beside the sandbox', () => {
  const files = {
    ...Object.fromEntries(Array.from({ length: 520 }, (_, index) => [`many/${index}`, index % 7 ? '' : 'needle'])),
    ...Object.fromEntries(Object.entries(STORAGE_FORMS).map(([name, store]) => [name, store('tea\ncafé needle\n')])),
    '.gitignore': 'built/',
    'built/out': 'needle',
    'a b\né/file': 'needle',
    binary: 'needle\n\0',
  };

  it('answers as one without it does, and leaves nothing open', async () => {
    const cwd = makeFolder(files);
    writeFileSync(join(cwd, 'many/closed'), 'needle');
    chmodSync(join(cwd, 'many/closed'), 0);
    const plain = await openSession({ cwd });
    const careful = await openSession({ cwd, tools: { shell: createSandboxShell() } });
    const before = readdirSync('/proc/self/fd').length;

    for (const [tool, input] of [
      ['grep', { pattern: 'needle', context: 1 }],
      ['grep', { pattern: 'needle', includeIgnored: true, glob: 'built/*' }],
      ['grep', { pattern: 'needle', limit: 2 }],
      ['grep', { pattern: 'needle', path: 'binary' }],
      ['grep', { pattern: 'é' }],
      ['grep', { pattern: '(' }],
      ['glob', { pattern: '*', limit: 1000 }],
    ]) {
      expect((await careful.call(tool, input)).text).toBe((await plain.call(tool, input)).text);
    }
    await expect.poll(() => readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(before);
  });
});
