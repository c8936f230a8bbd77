import { z } from 'zod';

/** Where the document keeps a named schema. */
export const uri = (name: string): string => `#/components/schemas/${name}`;

/** JSON content that fits a named schema. */
export const json = (name: string): object => ({ 'application/json': { schema: { $ref: uri(name) } } });

/** Content that is a stream of server-sent events. */
export function events(description: string): object {
  return { 'text/event-stream': { schema: { type: 'string', description } } };
}

/** A request body with its schema written out in place. What is recursive in it is described as anything. */
export function inlineBody(type: z.ZodType): object {
  const { $schema, $defs, ...schema } = z.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });
  const withoutReferences = JSON.stringify(schema, (key, value) => (key === '$ref' ? undefined : value));

  return {
    requestBody: { required: true, content: { 'application/json': { schema: JSON.parse(withoutReferences) } } },
  };
}

/** One parameter of a route. */
export function parameter(
  place: 'path' | 'query' | 'header',
  name: string,
  type: z.ZodType,
  description?: string,
): object {
  const { $schema, ...schema } = z.toJSONSchema(type, { unrepresentable: 'any' });
  const form = schema.type === 'object' ? { content: { 'application/json': { schema } } } : { schema };
  return { in: place, name, required: place === 'path', description, ...form };
}

/** One method of a path, which gives its content or a coded error. */
export function route(
  operationId: string,
  summary: string,
  content: object | undefined,
  more: { responses?: object; parameters?: object[]; security?: []; description?: string } = {},
  status = 200,
): object {
  const failure = { description: 'A coded error', content: json('Error') };
  const responses = { [status]: { description: 'Done', content }, ...more.responses, default: failure };

  return { operationId, summary, ...more, responses };
}
