import type { TMessageLimits } from '@holdfast/transport';
import { parseMessage } from '@holdfast/transport/carrier';

/** The parameters whose values are numbers or objects, and so are written as JSON. */
const JSON_PARAMETERS = new Set(['limit', 'wakeBy', 'metadata', 'createdAt', 'foldVersion']);

/** A request's query as an object, which the gateway goes on to validate. */
export function queryOf(request: Request, limits: TMessageLimits): Record<string, unknown> {
  const parameters = [...new URL(request.url).searchParams];

  return Object.fromEntries(
    parameters.map(([name, text]) => [name, JSON_PARAMETERS.has(name) ? parseMessage(text, limits) : text]),
  );
}
