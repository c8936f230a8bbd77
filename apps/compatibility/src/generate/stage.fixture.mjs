import { setTimeout as pause } from 'node:timers/promises';
import { createApp } from '@holdfast/framework';
import { castOf, obey } from '../cast.fixture.mjs';

const PATIENCE_MS = 60_000;

/** Resolves with the first thing that `read` gives, which is asked again and again. */
export async function until(read) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await pause(10)) {
    const found = await read();
    if (found) return found;
  }

  throw new Error(`Gave up waiting for ${read}`);
}

/** Runs one process's worth of work on a store. The model gives the `replies` that are waiting, and otherwise obeys. */
export async function withApp(store, work) {
  const replies = [];
  const app = createApp({ ...castOf({ script: (request) => replies.shift() ?? obey(request) }), store });

  try {
    return await work(app, replies);
  } finally {
    await app.close();
  }
}

export const nextPrompt = (session) => until(() => session.getOpenPrompts()[0]);

export const whenIdle = (session) => until(() => !session.isRunning() && session.getQueue().length === 0);
