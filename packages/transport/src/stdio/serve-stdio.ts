import type { Readable, Writable } from 'node:stream';
import type { ICaller, ISessionHost } from '@holdfast/interface/session';
import { serveDuplex } from '../rpc/serve-duplex.js';
import { createGateway, type IGatewayOptions } from '../server/gateway.js';
import { streamDuplex } from './stream-duplex.js';

/** What every server on standard input and output takes. */
export interface IStdioOptions {
  /** Standard input unless given. */
  input?: Readable;
  /** Standard output unless given. */
  output?: Writable;
  /** Who the client is. Without it, the client may do anything, since it started this process. */
  caller?: ICaller;
  /** Stops serving. */
  signal?: AbortSignal;
}

/** How to serve JSON-RPC on standard input and output. */
export interface IServeStdioOptions extends IStdioOptions, IGatewayOptions {}

/** Serves a host as JSON lines. It resolves when the input has ended and every request in it has its answer. */
export async function serveStdio(host: ISessionHost, options: IServeStdioOptions = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout, caller, signal } = options;
  const gateway = createGateway(host, options);
  const stop = (): void => void gateway.close();

  if (signal?.aborted) return;
  signal?.addEventListener('abort', stop);

  try {
    await serveDuplex(gateway, streamDuplex(input, output, gateway.limits), { caller });
  } finally {
    signal?.removeEventListener('abort', stop);
  }
}
