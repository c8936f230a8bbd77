import { expect, it } from 'vitest';
import { nextEvent, startApp } from '../testing/harness.fixture.js';

it('still delivers a message that was waiting when its sender was shut down', async () => {
  const { app, store, clock } = startApp(['Heard']);
  await (await app.session({ sessionId: 'target' })).release();
  const { writer } = await store.open('target');

  const sender = await app.session();
  const { turnId } = await sender.sendToPeer('target', 'Hello');
  await sender.shutdown();
  await writer.close();

  const ended = nextEvent(await app.session({ sessionId: 'target' }), 'turn_end');
  await clock.advance(1000);
  expect((await ended).turnId).toBe(turnId);
});
