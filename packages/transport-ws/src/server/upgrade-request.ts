import { type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { TReportError } from '@holdfast/interface/session';
import { httpStatusOf, toClientError, transportError } from '@holdfast/transport/carrier';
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
  const status = httpStatusOf(error);
  const body = JSON.stringify({ error: toClientError(error, report) });
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];

  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}

/**
 * Gives a request back to the HTTP server without its `Upgrade` header. Once anything listens for upgrades, Node sends
 * it the ordinary requests that only offer one too, as `curl --http2` and Java's client do.
 */
export function declineUpgrade(server: Server, upgrade: IncomingMessage, socket: Duplex, head: Buffer): void {
  const fields = Object.entries(upgrade.headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`));
  const lines = [`${upgrade.method} ${upgrade.url} HTTP/${upgrade.httpVersion}`, ...fields];

  socket.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit('encrypted' in socket ? 'secureConnection' : 'connection', socket);
}
