import { disconnectedError } from '../protocol/errors.js';
import { decodeMessage, sizeError, type TMessageLimits } from '../protocol/limits.js';

type TChunk = Uint8Array<ArrayBuffer>;

function join(chunks: readonly TChunk[], size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let offset = 0;

  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

async function readBytes(body: ReadableStream<TChunk>, maxBytes: number): Promise<Uint8Array> {
  const reader = body.getReader();
  const chunks: TChunk[] = [];
  let size = 0;

  for (;;) {
    const { done, value } = await reader.read().catch((error: unknown) => Promise.reject(disconnectedError(error)));
    if (done) return join(chunks, size);

    size += value.length;
    if (size > maxBytes) throw sizeError(maxBytes);
    chunks.push(value);
  }
}

/** Reads a request's body, and stops as soon as it is too large. */
export async function readBody(request: Request, { messageBytes }: TMessageLimits): Promise<string> {
  if (Number(request.headers.get('content-length')) > messageBytes) throw sizeError(messageBytes);

  return request.body ? decodeMessage(await readBytes(request.body, messageBytes)) : '';
}
