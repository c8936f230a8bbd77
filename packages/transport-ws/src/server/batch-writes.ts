import type { Duplex } from 'node:stream';
import type { IDuplex } from '@holdfast/transport';
import type { WebSocket } from 'ws';

const MAX_BATCH_LENGTH = 16 * 1024;

/**
 * Sends the messages of one round of the event loop in one system call. Those calls are most of what a streaming
 * server does, and this way a server that falls behind makes fewer of them.
 */
export function batchWrites(peer: WebSocket, socket: Duplex): Required<Pick<IDuplex, 'send' | 'backlog'>> {
  let batch: { length: number; backlogBefore: number; flushing: NodeJS.Immediate } | undefined;

  function flush(): void {
    clearImmediate(batch?.flushing);
    batch = undefined;
    socket.uncork();
  }

  return {
    send(text): void {
      if (!batch) socket.cork();
      batch ??= { length: 0, backlogBefore: peer.bufferedAmount, flushing: setImmediate(flush) };

      peer.send(text);
      batch.length += text.length;
      if (batch.length >= MAX_BATCH_LENGTH) flush();
    },

    // What is held back here is not the client's fault.
    backlog: () => batch?.backlogBefore ?? peer.bufferedAmount,
  };
}
