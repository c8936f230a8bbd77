import { Writable } from 'node:stream';
import { setImmediate as endOfRound } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { batchWrites } from './batch-writes.js';

const endOfTask = () => new Promise((resolve) => process.nextTick(resolve));

function start() {
  const writes = [];
  const socket = new Writable({
    writev(chunks, done) {
      writes.push(chunks.map(({ chunk }) => chunk).join(''));
      done();
    },
  });

  return { writes, ...batchWrites({ send: (text) => socket.write(text), bufferedAmount: 0 }, socket) };
}

it('writes the first messages of each round without waiting for its end, and the rest together', async () => {
  const { writes, send } = start();

  for (let round = 0; round < 2; round++) {
    for (const messages of ['ab', 'cd', 'ef']) {
      for (const message of messages) send(message);
      await endOfTask();
    }
    expect(writes).toEqual(['ab']);

    await endOfRound();
    expect(writes.splice(0)).toEqual(['ab', 'cdef']);
  }
});

it('writes a large batch at once, and loses nothing after it', async () => {
  const { writes, send } = start();
  const large = 'x'.repeat(20_000);

  send(large);
  send('a');
  expect(writes).toEqual([large]);

  await endOfRound();
  expect(writes).toEqual([large, 'a']);
});
