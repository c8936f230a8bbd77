import type { IRemoteHost } from '@holdfast/transport';
import { baseUrlOf, connectChannel } from '@holdfast/transport/internal';
import { HttpChannel } from './http-channel.js';
import type { IConnectHttpOptions } from './requester.js';

/** Connects to the host that is served at a URL. It rejects if that fails, and from then on reconnects by itself. */
export async function connectHttp(url: string | URL, options: IConnectHttpOptions = {}): Promise<IRemoteHost> {
  const base = baseUrlOf(url);
  return connectChannel((cancel) => HttpChannel.dial(base, options, cancel), options);
}
