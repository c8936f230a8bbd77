import type { Duplex } from 'node:stream';
import type { IDuplex, IGateway } from '@holdfast/transport';
import { decodeMessage, startInterval, startWatchdog } from '@holdfast/transport/carrier';
import type { WebSocket } from 'ws';
import { batchWrites } from './batch-writes.js';

const GOING_AWAY = 1001;

/** How long a client gets to read what is left and agree to close. A server that is stopping waits less. */
const CLOSE_TIMEOUT_MS = 30_000;
const STOP_TIMEOUT_MS = 1000;

/** Pings a client, and drops it when nothing at all has come from it for three heartbeats. */
function dropIfDead(peer: WebSocket, socket: Duplex, { clock, heartbeatMs }: IGateway): void {
  const watchdog = startWatchdog(clock, heartbeatMs, () => peer.terminate());
  const stopPinging = startInterval(clock, heartbeatMs, () => peer.ping());

  // Bytes count and not only pongs, because a pong waits behind a large frame.
  socket.on('data', watchdog.feed);
  peer.once('close', watchdog.stop).once('close', stopPinging);
}

/** The server's end of one client's socket. */
export function peerDuplex(peer: WebSocket, socket: Duplex, gateway: IGateway): IDuplex {
  const closed = new Promise((resolve) => peer.once('close', resolve));
  let failure: Error | undefined;

  // After an error, such as a frame that is too large, the socket tells the client why and closes itself.
  peer.on('error', (error) => {
    failure = error;
  });
  dropIfDead(peer, socket, gateway);

  async function close(): Promise<void> {
    const dropAfter = (delayMs: number): (() => void) => gateway.clock.setTimer(() => peer.terminate(), delayMs);
    const cleanUps = [dropAfter(CLOSE_TIMEOUT_MS)];
    cleanUps.push(gateway.closing.wait(() => cleanUps.push(dropAfter(STOP_TIMEOUT_MS))));

    peer.close(GOING_AWAY);
    await closed;
    for (const cleanUp of cleanUps) cleanUp();
  }

  return {
    listen(listener): void {
      void closed.then(() => listener.closed(failure));

      peer.on('message', (data: Buffer) => {
        try {
          listener.message(decodeMessage(data));
        } catch (error) {
          listener.skipped(error);
        }
      });
    },
    ...batchWrites(peer, socket),
    close,
  };
}
