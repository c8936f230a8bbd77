import type { IAuthorizedCaller, IGateway } from '@holdfast/transport';
import { disconnectedError, EndSignal, startInterval } from '@holdfast/transport/carrier';

/** How long a client gets to read what is left of a stream that has ended. */
const DRAIN_TIMEOUT_MS = 30_000;

/** Events that wait are joined up to this length, because reading a stream takes longer the more chunks it holds. */
const CHUNK_LENGTH = 16 * 1024;

const STREAM_HEADERS = {
  'Content-Type': 'text/event-stream; charset=utf-8',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
};

/** One server-sent event. No field may hold a line break, which `JSON.stringify` never writes. */
interface IServerSentEvent {
  event?: string;
  id?: string;
  data: string;
}

/** A response of server-sent events, with heartbeats, that counts as a connection and has a bounded backlog. */
export class EventStream {
  /** Comes when the client leaves, falls too far behind or expires, or the gateway closes. End it to finish the response. */
  readonly ending = new EndSignal();

  /** Comes just before the end that the caller's expiry brings, so that whoever writes can say why. */
  readonly expiry = new EndSignal();

  readonly #body: ReadableStream<Uint8Array>;
  readonly #encoder = new TextEncoder();
  readonly #gone = new EndSignal();
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #nextChunk = '';

  constructor(
    private readonly gateway: IGateway,
    caller: IAuthorizedCaller,
    signal: AbortSignal,
  ) {
    const leave = (): void => this.#gone.end(disconnectedError('the client left'));

    this.#gone.wait(gateway.admitConnection(caller));
    this.#gone.wait((reason) => this.ending.end(reason));
    this.#body = new ReadableStream<Uint8Array>(
      {
        start: (controller): void => {
          this.#controller = controller;
        },
        pull: () => (this.#nextChunk === '' ? this.#closeIfDrained() : this.#enqueue()),
        cancel: leave,
      },
      new ByteLengthQueuingStrategy({ highWaterMark: 1 }),
    );

    this.ending.wait(startInterval(gateway.clock, gateway.heartbeatMs, () => this.#write(': heartbeat\n\n')));
    // A step later, so that whoever writes to the stream can first say why it ends.
    this.ending.wait(gateway.closing.wait((reason) => queueMicrotask(() => this.ending.end(reason))));
    this.ending.wait((reason) => this.#drain(reason));
    this.expiry.wait((reason) => queueMicrotask(() => this.ending.end(reason)));
    this.ending.wait(gateway.endAtExpiry(caller, this.expiry));

    if (signal.aborted) leave();
    else signal.addEventListener('abort', leave, { once: true });
  }

  /** Does nothing once the stream has ended. */
  send({ event, id, data }: IServerSentEvent): void {
    const fields = Object.entries({ event, id, data }).filter(([, value]) => value !== undefined);
    this.#write(`${fields.map(([name, value]) => `${name}: ${value}\n`).join('')}\n`);
  }

  /** The response that carries the events, including those already sent. */
  respond(headers: Record<string, string> = {}): Response {
    return new Response(this.#body, { headers: { ...STREAM_HEADERS, ...headers } });
  }

  /** Lets go of a stream that will not be sent after all. */
  discard(): void {
    this.#gone.end(new Error('The stream was discarded.'));
  }

  get #queuedBytes(): number {
    return 1 - (this.#controller?.desiredSize ?? 1);
  }

  get #backlog(): number {
    return this.#queuedBytes + this.#nextChunk.length;
  }

  #write(text: string): void {
    if (this.ending.reason) return;

    if (this.#backlog > this.gateway.limits.backlogBytes) {
      this.ending.end(disconnectedError('the client reads too slowly'));
      return;
    }

    this.#nextChunk += text;
    if (this.#queuedBytes === 0 || this.#nextChunk.length >= CHUNK_LENGTH) this.#enqueue();
  }

  #enqueue(): void {
    const chunk = this.#encoder.encode(this.#nextChunk);
    this.#nextChunk = '';
    this.#controller?.enqueue(chunk);
  }

  /** What is queued is still delivered, so that a client which was cut off rejoins further on. */
  #drain(reason: Error): void {
    const drop = (): void => {
      this.#controller?.error(reason);
      this.#gone.end(reason);
    };

    this.#gone.wait(this.gateway.clock.setTimer(drop, DRAIN_TIMEOUT_MS));
    this.#closeIfDrained();
  }

  #closeIfDrained(): void {
    if (!this.ending.reason || this.#gone.reason || this.#backlog > 0) return;

    this.#controller?.close();
    this.#gone.end(this.ending.reason);
  }
}
