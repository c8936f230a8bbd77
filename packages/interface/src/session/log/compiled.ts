import { z } from 'zod';
import { isRecord } from '../../base/json.js';
import { memoized } from '../contract/frozen.js';
import { entrySchema, type TEntry } from './entries.js';

/** Compiling takes a few milliseconds, which a process that runs one turn would never win back. */
const USES_BEFORE_COMPILING = 20;

const recordOf = memoized((schema: z.ZodType) => ({ quickest: schema, uses: 0 }));

const entrySchemas = new Map<unknown, z.ZodType<TEntry>>(
  entrySchema.options.map((option) => [option.shape.type.value, option]),
);

/** The same schema, compiled by zod once it has been asked for often, unless `jitless` is set. Call it at each use. */
export function compiled<TSchema extends z.ZodType>(schema: TSchema): TSchema {
  const record = recordOf(schema);
  if (++record.uses === USES_BEFORE_COMPILING && !z.config().jitless) record.quickest = z.compile(schema);
  return record.quickest as TSchema;
}

/** A quick stand-in for `entrySchema` for one value. Only the kinds of entry that are common get compiled. */
export function entrySchemaFor(value: unknown): z.ZodType<TEntry> {
  const schema = isRecord(value) ? entrySchemas.get(value.type) : undefined;
  return schema ? compiled(schema) : entrySchema;
}
