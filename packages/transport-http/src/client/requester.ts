import { errorDataSchema } from '@holdfast/interface/host';
import { fromErrorData } from '@holdfast/interface/session';
import { type IClientOptions, PROTOCOL_VERSION, type TToken } from '@holdfast/transport';
import { disconnectedError, resolveToken, transportError } from '@holdfast/transport/carrier';
import { z } from 'zod';
import { HEADERS } from '../headers.js';

const errorBodySchema = z.object({ error: errorDataSchema });

/** How to reach a server over HTTP. */
export interface IConnectHttpOptions extends IClientOptions {
  /** The bearer token. A function is asked again for each request. */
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

/** What stands in front of the server may only be saying that it is away. */
function proxyError(status: number): Error {
  const answer = `something on the way to it answered with status ${status}`;
  const refusal = `The server was not reached: ${answer}.`;

  if (status >= 500 || status === 408 || status === 429) return disconnectedError(answer);
  if (status === 401) return transportError('unauthenticated', `${refusal} Check the credentials.`);
  if (status === 413) return transportError('size_limit', `${refusal} Send less, or raise the limit there.`);
  return transportError('unreadable_reply', `${refusal} Check the address.`);
}

async function errorOf(response: Response): Promise<Error> {
  const text = await response.text().catch(asDisconnection);
  const body = response.headers.has(HEADERS.protocol) ? errorBodySchema.safeParse(parseJson(text)) : undefined;

  return body?.success ? fromErrorData(body.data.error) : proxyError(response.status);
}

function textsOf(values: object = {}): [string, string][] {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]);
}

/** Makes one request with the client's credentials, and throws the coded error of a response that is not a success. */
export async function request(
  base: URL,
  options: IConnectHttpOptions,
  { method, path, query, headers, body }: IHttpRequest,
  signal: AbortSignal,
): Promise<Response> {
  const url = new URL(path, base);
  url.search = new URLSearchParams(textsOf(query)).toString();

  const token = await resolveToken(options.token);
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
