import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { diskRestorer } from '../checkpoints/disk-entry.js';
import { describeTree } from '../checkpoints/tree.fixture.js';
import { createNodeFileSystem } from '../index.js';
import { makeFolder, openSession } from '../session.fixture.js';

/** A session in which a path turns into a symlink that leads outside, just after a call's path has been resolved. */
async function open(swapped, path) {
  const cwd = makeFolder({ 'sub/file': 'old' });
  const outside = makeFolder({ 'sub/file': 'old hunter2' });
  const disk = createNodeFileSystem();
  let isDue = true;

  async function realPath(given) {
    const real = await disk.realPath(given);
    if (isDue && given === join(cwd, path)) {
      isDue = false;
      renameSync(join(cwd, swapped), join(cwd, 'moved'));
      symlinkSync(join(outside, swapped), join(cwd, swapped));
    }
    return real;
  }

  const tools = { files: { ...disk, realPath } };
  return { outside, ...(await openSession({ cwd, tools, permissionMode: 'acceptEdits' })) };
}

describe.runIf(process.platform === 'linux')('a path that becomes a symlink after it was judged', () => {
  it.each([
    ['read', 'sub', { path: 'sub/file' }],
    ['read', 'sub/file', { path: 'sub/file' }],
    ['edit', 'sub', { path: 'sub/file', oldText: 'old', newText: 'new' }],
    ['write', 'sub', { path: 'sub/new', content: 'new' }],
    ['write', 'sub', { path: 'sub/deep/new', content: 'new' }],
  ])('takes no %s outside through %s', async (tool, swapped, input) => {
    const { outside, call, logText } = await open(swapped, input.path);
    const before = describeTree(outside);

    const { status, text } = await call(tool, input);
    expect(describeTree(outside)).toEqual(before);
    expect(await logText()).not.toContain('hunter2');
    expect([status, text]).toEqual(['error', expect.stringContaining('has just become a symlink')]);
  });

  it('takes no rewind outside', async () => {
    const [cwd, outside] = [makeFolder(), makeFolder({ file: 'mine' })];
    symlinkSync(outside, join(cwd, 'sub'));
    const before = describeTree(outside);

    const removing = diskRestorer(createNodeFileSystem()).put(join(cwd, 'sub/file'), { digest: 'a' }, { digest: null });
    await expect(removing).rejects.toThrow('has just become a symlink');
    expect(describeTree(outside)).toEqual(before);
  });
});
