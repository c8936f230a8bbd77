import type { IDuplex } from '@holdfast/transport';
import { transportError } from '@holdfast/transport/carrier';
import { z } from 'zod';

const CONNECTING = 0;
const OPEN = 1;

/** The part of the standard `WebSocket` that the client uses. */
export interface IWebSocket {
  /** 0 while it connects, and 1 once it is open. */
  readonly readyState: number;
  /** Sends one text frame. */
  send(text: string): void;
  /** Begins to close it. */
  close(): void;
  /** Closes without waiting for the peer, as the `ws` package can. */
  terminate?(): void;
  /** Listens for as long as the socket lasts. */
  addEventListener(type: 'open' | 'message' | 'error' | 'close', listener: (event: unknown) => void): void;
}

/** A duplex over a socket that may still be connecting. */
export function socketDuplex(socket: IWebSocket): IDuplex {
  const unsent: string[] = [];

  return {
    listen(listener): void {
      socket.addEventListener('open', () => {
        for (const text of unsent.splice(0)) socket.send(text);
      });

      socket.addEventListener('message', (event) => {
        if (z.util.isObject(event) && typeof event.data === 'string') listener.message(event.data);
        else listener.skipped(transportError('unreadable_reply', 'The server sent a binary frame. Check its address.'));
      });

      socket.addEventListener('error', (event) => {
        listener.closed((z.util.isObject(event) && event.message) || 'the socket failed');
      });
      socket.addEventListener('close', () => listener.closed());
    },

    send(text): void {
      if (socket.readyState === CONNECTING) unsent.push(text);
      if (socket.readyState === OPEN) socket.send(text);
    },

    close: () => (socket.terminate ? socket.terminate() : socket.close()),
  };
}
