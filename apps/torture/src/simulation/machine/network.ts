import type { IDuplex, IDuplexListener } from '@holdfast/transport';
import type { Evidence } from '../world/evidence.js';
import type { Dice } from './dice.js';

/** No message is on its way for longer. */
export const LONGEST_LATENCY_MS = 40;

/** How long an end takes to learn by itself that a silent line is dead. */
const KEEP_ALIVE_MS = 60_000;

/** One direction of a line. Messages take a random time, and keep their order. */
class Wire {
  listener: IDuplexListener | undefined;

  readonly #inFlight: ((listener: IDuplexListener) => void)[] = [];

  constructor(private readonly dice: Dice) {}

  post(delivery: (listener: IDuplexListener) => void, delayMs = this.dice.delay(LONGEST_LATENCY_MS)): void {
    this.#inFlight.push(delivery);
    setTimeout(() => this.listener && this.#inFlight.shift()?.(this.listener), delayMs);
  }

  loseTail(): void {
    this.#inFlight.length = this.dice.between(0, this.#inFlight.length);
  }
}

/** A connection between a client and a server, which can be cut. */
export class Line {
  readonly clientEnd: IDuplex;
  readonly serverEnd: IDuplex;
  isOpen = true;
  onSendToClient: ((text: string) => void) | undefined;

  readonly #wires: [Wire, Wire];

  constructor(
    dice: Dice,
    private readonly evidence: Evidence,
  ) {
    const [toClient, toServer] = [new Wire(dice), new Wire(dice)];
    this.#wires = [toClient, toServer];
    this.clientEnd = this.#endOf(toClient, toServer);
    this.serverEnd = this.#endOf(toServer, toClient);
  }

  /** Loses some of what is on its way. On a silent line, neither end is told until much later. */
  cut({ isSilent = false } = {}): void {
    if (!this.isOpen) return;

    this.isOpen = false;
    for (const wire of this.#wires) wire.loseTail();
    setTimeout(() => this.#tellEnds(), isSilent ? KEEP_ALIVE_MS : 0);
  }

  #tellEnds(): void {
    for (const wire of this.#wires) wire.post((listener) => listener.closed());
  }

  #endOf(incoming: Wire, outgoing: Wire): IDuplex {
    return {
      listen: (listener) => {
        incoming.listener = listener;
      },
      send: (text) => {
        if (!this.isOpen) return;

        this.evidence.absorb(text.replace(/\(pid \d+\)/g, ''));
        if (outgoing === this.#wires[0]) this.onSendToClient?.(text);
        outgoing.post((listener) => listener.message(text));
      },
      close: () => {
        if (this.isOpen) this.#tellEnds();
        this.isOpen = false;
      },
    };
  }
}
