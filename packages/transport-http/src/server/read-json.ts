import type { TMessageLimits } from '@holdfast/transport';
import { parseMessage, readBody } from '@holdfast/transport/carrier';

/** Reads a body as JSON whatever its content type, and stops as soon as it is too large. An empty one is `{}`. */
export async function readJson(request: Request, limits: TMessageLimits): Promise<unknown> {
  const text = await readBody(request, limits);
  return text.trim() === '' ? {} : parseMessage(text, limits);
}
