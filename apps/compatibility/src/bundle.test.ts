import { createReadStream } from 'node:fs';
import { createApp, MemorySessionStore } from '@holdfast/framework';
import { importSession } from '@holdfast/mobility';
import { expect, it } from 'vitest';
import { castOf } from './cast.fixture.mjs';
import { factsIn, pathIn, RELEASES } from './releases.fixture.js';

it.each(RELEASES)('imports the bundle of release %s whole, and goes on', async (release) => {
  const { messages, history, blobs, ...rest } = factsIn(release, 'bundle');
  const store = new MemorySessionStore();
  const { sessionId, skipped } = await importSession(store, () =>
    createReadStream(pathIn(release, 'bundle', 'tour.jsonl')),
  );

  await using app = createApp({ ...castOf(), store });
  const session = await app.session({ sessionId });

  expect(skipped).toEqual([]);
  expect(session.getState()).toMatchObject({ ...rest, messages });
  expect((await session.readHistory({ limit: 1000 })).messages).toMatchObject(history);
  for (const [hash, base64] of Object.entries(blobs)) {
    expect(Buffer.from(await session.readBlob(hash)).toString('base64')).toBe(base64);
  }

  expect((await session.send('More')).response).toBe('Echo: More');
});
