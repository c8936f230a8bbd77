import { EndSignal } from '../protocol/end-signal.js';

/** What a duplex tells its one listener. */
export interface IDuplexListener {
  /** One whole message has come. */
  message(text: string): void;
  /** One message could not be read and was skipped. The duplex goes on. */
  skipped(error: unknown): void;
  /** The peer will send no more, and may still read. A carrier that cannot half close never calls it. */
  finished(): void;
  /** Nothing more can be sent or received. */
  closed(cause?: unknown): void;
}

/** A line that carries whole text messages in order, both ways. It is all that a new carrier has to be. */
export interface IDuplex {
  /** Is called once. Messages that came before must be kept for it. */
  listen(listener: IDuplexListener): void;
  /** Does nothing once the line has closed. */
  send(text: string): void;
  /** The bytes that were sent and still wait for the peer. Without it, a slow reader is never cut off. */
  backlog?(): number;
  /** Delivers what was sent, if it can, and closes the line. Closing twice is harmless. */
  close(): void | Promise<void>;
}

type TDelivery = (listener: IDuplexListener) => void;

function createInbox(): { post(delivery: TDelivery): void; listen(listener: IDuplexListener): void } {
  const waiting: TDelivery[] = [];
  let listener: IDuplexListener | undefined;

  function flush(): void {
    if (listener) for (const deliver of waiting.splice(0)) deliver(listener);
  }

  return {
    post(delivery): void {
      waiting.push(delivery);
      queueMicrotask(flush);
    },
    listen(given): void {
      listener = given;
      queueMicrotask(flush);
    },
  };
}

/** The two ends of a line in memory, for tests. */
export function createDuplexPair(): [IDuplex, IDuplex] {
  const [first, second] = [createInbox(), createInbox()];
  const line = new EndSignal();

  function endOf(own: typeof first, other: typeof first): IDuplex {
    line.wait(() => own.post((listener) => listener.closed()));

    return {
      listen: own.listen,
      send: (text) => (line.reason ? undefined : other.post((listener) => listener.message(text))),
      close: () => line.end(new Error('The line was closed.')),
    };
  }

  return [endOf(first, second), endOf(second, first)];
}
