import { type IncomingMessage, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { TReportError } from '@holdfast/interface/session';
import { publicErrorOf, statusOf, transportError } from '@holdfast/transport';
import { tokenAmong } from '../handshake.js';

/** The subprotocols that a client offers. */
export function subprotocolsOf({ headers }: IncomingMessage): string[] {
  return (headers['sec-websocket-protocol'] ?? '').split(',').map((offer) => offer.trim());
}

/** An upgrade as the `Request` that a guard takes, with a token from the subprotocols as its `Authorization`. */
export function requestOf(upgrade: IncomingMessage): Request {
  const headers = new Headers();
  for (const [name, value = ''] of Object.entries(upgrade.headers)) headers.set(name, String(value));

  const token = tokenAmong(subprotocolsOf(upgrade));
  if (token !== undefined) headers.set('authorization', `Bearer ${token}`);

  const url = `http://${upgrade.headers.host}${upgrade.url}`;
  if (URL.canParse(url) && !upgrade.headers.host?.includes('@')) return new Request(url, { headers });
  throw transportError('foreign_host', "The request's Host is not a name. Send the name of this server.");
}

/** Answers an upgrade with the same error response as an HTTP route. */
export function refuseUpgrade(socket: Duplex, error: unknown, report: TReportError): void {
  const status = statusOf(error);
  const body = JSON.stringify({ error: publicErrorOf(error, report) });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];

  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
