const SERVER_ERROR = -32_000;

/** A refusal that comes before any JSON-RPC request has been read, and so has no id. MCP forbids a null one. */
export function refusal(
  status: number,
  message: string,
  { code = SERVER_ERROR, data }: { code?: number; data?: object } = {},
): Response {
  return Response.json({ jsonrpc: '2.0', error: { code, message, data } }, { status });
}

/** Calls `release` once a response has been sent in full, has been abandoned or has failed to come. */
export async function releasingAfter(release: () => void, respond: () => Promise<Response>): Promise<Response> {
  try {
    const response = await respond();
    if (!response.body) {
      release();
      return response;
    }

    // A failure on either side reaches the other through the pipe.
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    response.body.pipeTo(writable).then(release, release);
    return new Response(readable, response);
  } catch (error) {
    release();
    throw error;
  }
}
