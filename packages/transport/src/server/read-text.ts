import { disconnectedError } from '../protocol/errors.js';
import { decodeMessage, sizeError, type TMessageLimits } from '../protocol/limits.js';

async function readBytes(body: ReadableStream<Uint8Array>, maxBytes: number): Promise<Uint8Array> {
  const reader = body.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;

  for (;;) {
    const { done, value } = await reader.read().catch((error: unknown) => Promise.reject(disconnectedError(error)));
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());

    size += value.length;
    if (size > maxBytes) throw sizeError(maxBytes);
    chunks.push(value);
  }
}

/** Reads a request's body, and stops as soon as it is too large. */
export async function readText(request: Request, { messageBytes }: TMessageLimits): Promise<string> {
  if (Number(request.headers.get('content-length')) > messageBytes) throw sizeError(messageBytes);

  return request.body ? decodeMessage(await readBytes(request.body, messageBytes)) : '';
}
