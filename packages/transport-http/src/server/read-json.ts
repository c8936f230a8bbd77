import { decodeMessage, disconnectedError, parseMessage, sizeError, type TMessageLimits } from '@holdfast/transport';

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

/** Reads a body as JSON whatever its content type, and stops as soon as it is too large. An empty one is `{}`. */
export async function readJson(request: Request, limits: TMessageLimits): Promise<unknown> {
  if (Number(request.headers.get('content-length')) > limits.messageBytes) throw sizeError(limits.messageBytes);

  const text = request.body ? decodeMessage(await readBytes(request.body, limits.messageBytes)) : '';
  return text.trim() === '' ? {} : parseMessage(text, limits);
}
