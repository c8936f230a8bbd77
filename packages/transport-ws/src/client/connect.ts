import { createError } from '@holdfast/interface/session';
import { connectDuplex, type IClientOptions, type IRemoteHost, type TToken } from '@holdfast/transport';
import { parseServerUrl, resolveToken } from '@holdfast/transport/carrier';
import { SOCKET_PATH, subprotocolsFor } from '../handshake.js';
import { type IWebSocket, socketDuplex } from './socket-duplex.js';

/** How to reach a server over WebSocket. */
export interface IConnectWebSocketOptions extends IClientOptions {
  /** The bearer token. A function is asked again for each socket. */
  token?: TToken;
  /** Makes each socket, in place of the runtime's `WebSocket`. */
  createSocket?(url: string, subprotocols: string[]): IWebSocket;
}

function createStandardSocket(url: string, subprotocols: string[]): IWebSocket {
  const StandardSocket: unknown = Reflect.get(globalThis, 'WebSocket');
  if (typeof StandardSocket === 'function') return Reflect.construct(StandardSocket, [url, subprotocols]);

  const message = 'This runtime has no WebSocket. On Node, import connectWebSocket from @holdfast/transport-ws.';
  throw createError('capability_unavailable', message);
}

function socketUrlOf(address: string | URL): string {
  const base = parseServerUrl(address).href;
  const url = base.endsWith(`/${SOCKET_PATH}/`) ? base.slice(0, -1) : base + SOCKET_PATH;
  return url.replace(/^http/, 'ws');
}

/** Connects to the host that is served at a URL. It rejects if that fails, and from then on reconnects by itself. */
export async function connectWebSocket(
  url: string | URL,
  options: IConnectWebSocketOptions = {},
): Promise<IRemoteHost> {
  const { token, createSocket = createStandardSocket } = options;
  const socketUrl = socketUrlOf(url);

  return connectDuplex(
    async () => socketDuplex(createSocket(socketUrl, subprotocolsFor(await resolveToken(token)))),
    options,
  );
}
