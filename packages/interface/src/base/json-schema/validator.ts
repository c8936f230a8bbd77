import { type OutputUnit, validate } from '@cfworker/json-schema';
import { z } from 'zod';
import { createError, messageOf } from '../errors.js';
import type { TJsonObject } from '../json.js';
import { isStandardSchema, jsonSchemaOf, type TSchema, type TStandardSchema } from '../schema.js';
import { adaptSchema } from './adapt.js';

const MAX_ERRORS = 100;

/** The validator also reports each object and array that holds a fault. */
function innermost(errors: readonly OutputUnit[]): OutputUnit[] {
  return errors.filter(
    ({ keywordLocation }) => !errors.some((other) => other.keywordLocation.startsWith(`${keywordLocation}/`)),
  );
}

function issuesOf(
  value: unknown,
  { root, lookup }: ReturnType<typeof adaptSchema>,
): { message: string; path: string[] }[] {
  try {
    return innermost(validate(value, root, '2020-12', lookup).errors.slice(0, MAX_ERRORS)).map((unit) => ({
      message: unit.error.replace(/\.$/, ''),
      path: unit.instanceLocation.split('/').slice(1).map(decodeURIComponent),
    }));
  } catch (error) {
    return [{ message: `This value could not be checked: ${messageOf(error)}`, path: [] }];
  }
}

/**
 * A validator for a JSON Schema, which gives a value back as it came and compiles no code. Throws `invalid_argument`,
 * naming `what`, for a reference that leads nowhere, an unknown type or a pattern that JavaScript cannot read. With `skip`,
 * it leaves those and formats unchecked instead.
 */
export function validatorOf(schema: TJsonObject, what: string, unreadable: 'refuse' | 'skip' = 'refuse'): z.ZodType {
  try {
    const adapted = adaptSchema(schema, unreadable);

    return z.unknown().superRefine((value, context) => {
      for (const issue of issuesOf(value, adapted)) context.addIssue({ code: 'custom', ...issue });
    });
  } catch (cause) {
    const message = `The ${what} is not a JSON Schema that can be used: ${messageOf(cause)}.`;
    throw createError('invalid_argument', message, { cause });
  }
}

/** A tool's schema as one that validates. */
export function asStandardSchema<TValue>(schema: TSchema<TValue>, what: string): TStandardSchema<TValue> {
  return isStandardSchema(schema) ? schema : (validatorOf(jsonSchemaOf(schema, what), what) as z.ZodType<TValue>);
}
