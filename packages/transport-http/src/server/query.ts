import { sessionQuerySchema } from '@holdfast/interface/store';
import type { TMessageLimits } from '@holdfast/transport';
import { parseMessage } from '@holdfast/transport/carrier';
import { z } from 'zod';

function isText({ def: { innerType } }: z.ZodOptional): boolean {
  return innerType instanceof z.ZodString || innerType instanceof z.ZodEnum;
}

const jsonFilters = Object.entries(sessionQuerySchema.shape).flatMap(([name, schema]) => (isText(schema) ? [] : name));

/** The parameters whose values are numbers or objects, and so are written as JSON. */
const JSON_PARAMETERS = new Set([...jsonFilters, 'createdAt', 'foldVersion']);

/** A request's query as an object, which the gateway goes on to validate. */
export function queryOf(request: Request, limits: TMessageLimits): Record<string, unknown> {
  const parameters = [...new URL(request.url).searchParams];

  return Object.fromEntries(
    parameters.map(([name, text]) => [name, JSON_PARAMETERS.has(name) ? parseMessage(text, limits) : text]),
  );
}
