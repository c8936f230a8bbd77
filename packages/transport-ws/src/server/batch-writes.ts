import type { Duplex } from 'node:stream';
import type { IDuplex } from '@holdfast/transport';
import type { WebSocket } from 'ws';

const MAX_BATCH_LENGTH = 16 * 1024;

/**
 * Sends the messages of one round of the event loop in two system calls, since those calls are most of what a streaming
 * server does. The first goes as soon as the code that is running has ended, because a busy server's round is long.
 * Whatever follows waits for the end of the round.
 */
export function batchWrites(peer: WebSocket, socket: Duplex): Required<Pick<IDuplex, 'send' | 'backlog'>> {
  let batch: { length: number; backlogBefore: number } | undefined;
  let isInRound = false;

  function flush(): void {
    if (!batch) return;

    batch = undefined;
    socket.uncork();
  }

  function startRound(): void {
    isInRound = true;
    process.nextTick(flush);
    setImmediate(endRound);
  }

  function endRound(): void {
    isInRound = false;
    flush();
  }

  return {
    send(text): void {
      if (!isInRound) startRound();
      if (!batch) socket.cork();
      batch ??= { length: 0, backlogBefore: peer.bufferedAmount };

      peer.send(text);
      batch.length += text.length;
      if (batch.length >= MAX_BATCH_LENGTH) flush();
    },

    // What is held back here is not the client's fault.
    backlog: () => batch?.backlogBefore ?? peer.bufferedAmount,
  };
}
