import { fromBase64, toBase64 } from '@holdfast/interface/session';

/** Where the socket is, under the server's address. */
export const SOCKET_PATH = 'v1/ws';

/** The subprotocol that Holdfast's clients offer. */
export const SUBPROTOCOL = 'holdfast';

const BEARER = /^bearer\.([\w-]+)$/;

/** A page cannot set headers on a socket, and a URL ends up in logs, so the token travels as a subprotocol. */
export function subprotocolsFor(token: string | undefined): string[] {
  if (token === undefined) return [SUBPROTOCOL];

  const encoded = toBase64(new TextEncoder().encode(token));
  return [SUBPROTOCOL, `bearer.${encoded.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`];
}

/** The token among the subprotocols that a client offered, if a well-formed one is there. */
export function tokenAmong(subprotocols: readonly string[]): string | undefined {
  const encoded = subprotocols.map((offer) => BEARER.exec(offer)?.[1]).find(Boolean);
  if (encoded === undefined || encoded.length % 4 === 1) return undefined;

  const token = new TextDecoder().decode(fromBase64(encoded.replaceAll('-', '+').replaceAll('_', '/')));
  return /^[!-~]+$/.test(token) ? token : undefined;
}
