import { z } from 'zod';
import { isRecord } from '../../base/json.js';

let stockPatterns: Set<unknown> | undefined;

/** The patterns that zod itself puts into a JSON Schema for its common formats. */
function isStock(pattern: unknown): boolean {
  stockPatterns ??= new Set(
    [z.email(), z.uuid(), z.guid(), z.ipv4(), z.ipv6(), z.iso.date(), z.iso.time(), z.iso.datetime()].map(
      (schema) => z.toJSONSchema(schema).pattern,
    ),
  );
  return stockPatterns.has(pattern);
}

/** Whether a JSON Schema has a regular expression of its author's own. The host runs it, and some never end. */
export function hasOwnPattern(schema: unknown): boolean {
  if (Array.isArray(schema)) return schema.some(hasOwnPattern);
  if (!isRecord(schema)) return false;

  // An object under that name is the schema of a property that is called "pattern".
  const { pattern, patternProperties } = schema;
  if (patternProperties !== undefined || (pattern !== undefined && !isRecord(pattern) && !isStock(pattern)))
    return true;

  return Object.values(schema).some(hasOwnPattern);
}
