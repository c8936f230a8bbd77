import { baseUrlOf, connectChannel, type IRemoteHost } from '@holdfast/transport';
import { HttpChannel } from './http-channel.js';
import type { IConnectOptions } from './requester.js';

/** Connects to the host that is served at a URL. It rejects if that fails, and from then on reconnects by itself. */
export async function connect(url: string | URL, options: IConnectOptions = {}): Promise<IRemoteHost> {
  const base = baseUrlOf(url);
  return connectChannel((cancel) => HttpChannel.dial(base, options, cancel), options);
}
