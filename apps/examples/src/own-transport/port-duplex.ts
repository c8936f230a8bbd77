// A transport only has to carry text messages in order. Holdfast supplies the protocol, and rejoining after a break.
import type { MessagePort } from 'node:worker_threads';
import type { IDuplex } from '@holdfast/transport';

/** Carries sessions over a message port, as between a program and its worker thread. */
export function portDuplex(port: MessagePort): IDuplex {
  return {
    // A port keeps the messages that come before it has a listener, as a duplex must.
    listen(listener): void {
      port.on('message', (text: string) => listener.message(text));
      port.on('messageerror', (error) => listener.skipped(error));
      port.on('close', () => listener.closed());
    },

    send: (text) => port.postMessage(text),
    close: () => port.close(),
  };
}
