import { createError, parseArgument } from '@holdfast/interface/session';
import { disconnectedError } from '../protocol/errors.js';
import { tokenSchema } from '../server/guard.js';

/** A bearer token, or a function that gives the current one whenever it is needed. */
export type TToken = string | (() => string | Promise<string>);

/** The token to send now, if there is one. A function that fails to get it counts as a failed try to connect. */
export async function resolveToken(token: TToken | undefined): Promise<string | undefined> {
  const read = async (): Promise<string | undefined> => (typeof token === 'function' ? token() : token);
  const value = await read().catch((error: unknown) => Promise.reject(disconnectedError(error)));
  return parseArgument(tokenSchema.optional(), value, 'token');
}

/** Where a server is mounted, as an HTTP address that ends in a slash. In a page it may be relative. */
export function parseServerUrl(address: string | URL): URL {
  const page: string | undefined = Reflect.get(globalThis, 'location')?.href;
  const text = String(address).replace(/^ws(s?):/, 'http$1:');
  const url = URL.canParse(text, page) ? new URL(text, page) : undefined;

  if (!url || !/^https?:$/.test(url.protocol) || url.username !== '' || url.password !== '') {
    const message = "A server's address looks like http://127.0.0.1:4000. Give credentials as the token option.";
    throw createError('invalid_argument', message);
  }

  return new URL(url.origin + url.pathname.replace(/\/?$/, '/'));
}
