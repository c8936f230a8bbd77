import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { ask, connect, textReply, writeEvents } from './providers.fixture.js';

/** A server that sends a whole reply, and leaves its response open. */
async function answerWithoutEnding() {
  const responses = [];
  const reply = (response) => {
    responses.push({ response, closed: once(response, 'close') });
    writeEvents(response, textReply('anthropic'));
  };

  const signals = [];
  const spy = (input, init) => {
    signals.push(init.signal);
    return fetch(input, init);
  };

  const { model } = await connect('anthropic', { replies: [reply], settings: { fetch: spy } });
  await ask(model);
  return { ...responses[0], signal: signals[0] };
}

describe('a response that outlasts its reply', () => {
  it('is given time to end, so that its connection can be used again', async () => {
    const { response, signal } = await answerWithoutEnding();
    expect(signal.aborted).toBe(false);
    response.end();
  });

  it('is closed if it never does', async () => {
    const { response, closed } = await answerWithoutEnding();
    await closed;
    expect(response.writableEnded).toBe(false);
  });
});
