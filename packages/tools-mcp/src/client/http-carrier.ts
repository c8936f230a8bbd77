import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

type TSendArguments = Parameters<StreamableHTTPClientTransport['send']>;

/** The JSON-RPC code of a call whose stream ended without its result. It never crosses the wire. */
export const STREAM_LOST = -31_000;

/** A streamable HTTP server. With the SDK's own carrier, a call to a server that has died waits for its time-out. */
export class HttpCarrier extends StreamableHTTPClientTransport {
  constructor(address: string, headers: Record<string, string> = {}) {
    super(parseAddress(address), { requestInit: { headers: parseHeaders(headers) } });
  }

  override send(...[message, options]: TSendArguments): Promise<void> {
    if (!isJSONRPCRequest(message) || message.method !== 'tools/call') return super.send(message, options);

    // The client keeps the first answer to a request, so this one counts only if no other came.
    const error = { code: STREAM_LOST, message: 'Connection lost' };
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** The platform's errors would quote the address, which may hold a secret, and errors are stored. */
function parseAddress(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;

  throw new Error('its "url" must start with http:// or https://, and hold no user name or password');
}

function parseHeaders(headers: Record<string, string>): Headers {
  try {
    return new Headers(headers);
  } catch (cause) {
    throw new Error('its "headers" hold a character that HTTP does not allow', { cause });
  }
}
