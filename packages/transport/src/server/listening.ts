import { createError, messageOf } from '@holdfast/interface/session';
import { randomHex } from '../protocol/random-hex.js';
import type { IAccessOptions } from './guard.js';

const TOKEN_BYTES = 32;
const LOOPBACK = '127.0.0.1';
const EVERY_ADDRESS: Record<string, string> = { '0.0.0.0': LOOPBACK, '::': '::1' };

/** Where a server listens. With neither `token` nor `authorize`, it makes up a token. */
export interface IListenOptions {
  /** Any free port unless given. */
  port?: number;
  /** The address to listen on, which is loopback unless given. It is one of the allowed hosts. */
  hostname?: string;
}

/** A server that is listening. `await using` closes it. */
export interface IListeningServer extends AsyncDisposable {
  /** The address to give to clients. */
  readonly url: string;
  /** The bearer token, unless `authorize` was given. */
  readonly token?: string;
  /** Stops listening and ends every connection. Turns go on, and the host is left open. */
  close(): Promise<void>;
}

/** The part of Node's server that is needed here, so that this package imports nothing from Node. */
interface INodeServer {
  listen(port: number, hostname: string, onListening: () => void): unknown;
  once(event: 'error', listener: (error: Error) => void): unknown;
  address(): { port: number } | string | null;
}

/** The name by which this machine reaches an address that it listens on. */
function nameOf(hostname: string): string {
  const address = EVERY_ADDRESS[hostname] ?? hostname;
  return address.includes(':') ? `[${address}]` : address;
}

/** Makes up a token if nothing else says who may come in, and allows the server's own name. */
export function defaultAccess(options: IListenOptions & IAccessOptions): IAccessOptions {
  const { hostname = LOOPBACK, allowedHosts = [], authorize } = options;

  return {
    token: options.token ?? (authorize ? undefined : randomHex(TOKEN_BYTES)),
    allowedHosts: allowedHosts === 'any' ? allowedHosts : [...allowedHosts, nameOf(hostname)],
  };
}

/** Starts listening, and gives the server's origin. */
export async function startListening(
  server: INodeServer,
  { port = 0, hostname = LOOPBACK }: IListenOptions,
): Promise<string> {
  await new Promise<void>((resolve, reject) => {
    server.once('error', reject);
    server.listen(port, hostname, resolve);
  }).catch((cause: unknown) => {
    const message = `Cannot listen on ${hostname} port ${port} (${messageOf(cause)}). Choose another port or address.`;
    throw createError('invalid_argument', message, { cause });
  });

  const address = server.address();
  return `http://${nameOf(hostname)}:${typeof address === 'object' && address ? address.port : port}`;
}
