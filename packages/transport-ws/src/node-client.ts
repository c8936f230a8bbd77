import type { IRemoteHost } from '@holdfast/transport';
import { WebSocket } from 'ws';
import { connectWebSocket as connectWith, type IConnectWebSocketOptions } from './client/connect.js';

const NO_LIMIT = 0;

/** Connects from Node to the host that is served at a URL. It rejects if that fails, and later reconnects by itself. */
export function connectWebSocket(url: string | URL, options: IConnectWebSocketOptions = {}): Promise<IRemoteHost> {
  const createSocket = (address: string, subprotocols: string[]): WebSocket =>
    new WebSocket(address, subprotocols, { maxPayload: NO_LIMIT });

  return connectWith(url, { ...options, createSocket: options.createSocket ?? createSocket });
}
