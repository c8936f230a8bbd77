import type { IRemoteHost } from '@holdfast/transport';
import { connectChannel, parseServerUrl } from '@holdfast/transport/carrier';
import { HttpChannel } from './http-channel.js';
import type { IConnectHttpOptions } from './requester.js';

/** Connects to the host that is served at a URL. It rejects if that fails, and from then on reconnects by itself. */
export async function connectHttp(url: string | URL, options: IConnectHttpOptions = {}): Promise<IRemoteHost> {
  const base = parseServerUrl(url);
  return connectChannel((cancel) => HttpChannel.dial(base, options, cancel), options);
}
