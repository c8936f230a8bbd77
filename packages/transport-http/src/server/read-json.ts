import type { TMessageLimits } from '@holdfast/transport';
import { parseMessage, readText } from '@holdfast/transport/internal';

/** Reads a body as JSON whatever its content type, and stops as soon as it is too large. An empty one is `{}`. */
export async function readJson(request: Request, limits: TMessageLimits): Promise<unknown> {
  const text = await readText(request, limits);
  return text.trim() === '' ? {} : parseMessage(text, limits);
}
