import { errorDataSchema, fromErrorData } from '@holdfast/interface/session';
import {
  currentToken,
  disconnectedError,
  type IClientOptions,
  PROTOCOL_VERSION,
  type TToken,
  transportError,
} from '@holdfast/transport';
import { z } from 'zod';
import { HEADERS } from '../headers.js';

const errorBodySchema = z.object({ error: errorDataSchema });

/** How to reach a server over HTTP. */
export interface IConnectOptions extends IClientOptions {
  token?: TToken;
  /** More headers for every request. */
  headers?: Record<string, string>;
  /** Used in place of the global `fetch`, such as to send cookies to another origin. */
  fetch?(url: URL, init: RequestInit): Promise<Response>;
}

/** One request. What is `undefined` is left out, and what is not a string is written as JSON. */
export interface IHttpRequest {
  method: 'GET' | 'POST' | 'DELETE';
  path: string;
  query?: object;
  headers?: Record<string, string | undefined>;
  body?: string;
}

/** Marks a failure of the network, after which the request may be tried again. */
export function asDisconnection(cause: unknown): never {
  throw disconnectedError(cause instanceof Error && cause.cause instanceof Error ? cause.cause : cause);
}

/** Parses what a server sent, or throws `unreadable_reply`. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw transportError('unreadable_reply', 'The reply is not JSON. Check that the address is right.', error);
  }
}

/** An answer that is not the server's own comes from a proxy, which may only be saying that the server is away. */
async function errorOf(response: Response): Promise<Error> {
  const { status, headers } = response;
  const text = await response.text().catch(asDisconnection);

  const body = headers.get('content-type')?.includes('json') ? errorBodySchema.safeParse(parseJson(text)) : undefined;
  if (body?.success) return fromErrorData(body.data.error);

  const answer = `something on the way to it answered with status ${status}`;
  if (status >= 500 || status === 408 || status === 429) return disconnectedError(answer);
  return transportError('unreadable_reply', `The server was not reached: ${answer}. Check the address.`);
}

function textsOf(values: object = {}): [string, string][] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
}

/** Makes one request with the client's credentials, and throws the coded error of a response that is not a success. */
export async function request(
  base: URL,
  options: IConnectOptions,
  { method, path, query, headers, body }: IHttpRequest,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(path, base);
  url.search = new URLSearchParams(textsOf(query)).toString();

  const token = await currentToken(options.token);
  const allHeaders = textsOf({
    ...options.headers,
    ...headers,
    ...(token !== undefined && { Authorization: `Bearer ${token}` }),
    ...(body !== undefined && { 'Content-Type': 'application/json' }),
    [HEADERS.protocol]: PROTOCOL_VERSION,
  });

  const init = { method, headers: allHeaders, body, signal };
  const send = options.fetch ?? fetch;
  const response = await send(url, init).catch(asDisconnection);
  if (response.ok) return response;

  throw await errorOf(response);
}
