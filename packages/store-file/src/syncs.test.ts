import { fdatasync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { NodeSessionStore } from './index.js';
import { commitsUpTo, seed, temporaryStore } from './store.fixture.js';

vi.mock('node:fs', { spy: true });

it('syncs a log as it opens it, since a writer that closed in good order may not have', async () => {
  const { root } = temporaryStore();
  await seed(new NodeSessionStore(root, { durability: 'process' }), commitsUpTo(1));
  vi.mocked(fdatasync).mockClear();

  const { writer } = await new NodeSessionStore(root).open('a');
  expect(fdatasync).toHaveBeenCalledOnce();
  await writer.close();
});
