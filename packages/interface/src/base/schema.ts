import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { z } from 'zod';
import { createError, describeIssues, messageOf } from './errors.js';
import { jsonObjectSchema, type TJsonObject, toJson } from './json.js';
import { isZod3, zod3ToJsonSchema } from './zod-3.js';

/** A [Standard Schema](https://standardschema.dev), such as one of zod 3 or 4, Valibot or ArkType. */
export type TStandardSchema<TValue = unknown> = StandardSchemaV1<unknown, TValue>;

/** A Standard Schema or a JSON Schema. */
export type TSchema<TValue = unknown> = TStandardSchema<TValue> | Readonly<Record<string, unknown>>;

/** What a schema made of a value, or what is wrong with that value. */
export type TValidated<TValue> = { value: TValue } | { problem: string };

/** zod marks the JSON Schema that it writes as a Standard Schema too, with a property that is not enumerable. */
export function isStandardSchema<TValue>(schema: TSchema<TValue>): schema is TStandardSchema<TValue> {
  const isWrittenOut = Object.getPrototypeOf(schema) === Object.prototype && !Object.keys(schema).includes('~standard');
  return '~standard' in schema && !isWrittenOut;
}

function writeOut(schema: TStandardSchema, unrepresentable: 'throw' | 'any'): unknown {
  if (isZod3(schema)) return zod3ToJsonSchema(schema, unrepresentable);

  const { vendor, jsonSchema } = schema['~standard'] as StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>;
  if (jsonSchema) return jsonSchema.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable } });
  if (!(schema instanceof z.core.$ZodType)) {
    throw new Error(`${vendor} gave none. Wrap it in that library's converter, such as toStandardJsonSchema`);
  }

  // Before 4.2, each copy of zod keeps its descriptions in a registry of its own.
  return z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable,
    override: (node) => Object.assign(node.jsonSchema, (node.zodSchema as { meta?(): object }).meta?.()),
  });
}

/** The JSON Schema of what a schema accepts. Throws `invalid_argument`, naming `what`, if there is none. */
export function jsonSchemaOf(schema: TSchema, what: string, unrepresentable: 'throw' | 'any' = 'throw'): TJsonObject {
  try {
    if (!isStandardSchema(schema)) return jsonObjectSchema.parse(toJson(schema));

    const { $schema: _dialect, ...written } = jsonObjectSchema.parse(toJson(writeOut(schema, unrepresentable)));
    return written;
  } catch (cause) {
    const message = `The ${what} cannot be written as JSON Schema: ${messageOf(cause)}.`;
    throw createError('invalid_argument', message, { cause });
  }
}

function readResult<TValue>(result: StandardSchemaV1.Result<TValue>): TValidated<TValue> {
  return result.issues ? { problem: describeIssues(result) } : { value: result.value };
}

/** Puts a value through a schema. */
export async function validate<TValue>(schema: TStandardSchema<TValue>, value: unknown): Promise<TValidated<TValue>> {
  // Through the standard's method, zod would run an asynchronous check twice.
  if (!('safeParseAsync' in schema)) return readResult(await schema['~standard'].validate(value));

  const parsed = await (schema as z.ZodType<TValue>).safeParseAsync(value);
  return parsed.success ? { value: parsed.data } : { problem: describeIssues(parsed.error) };
}

/** Like {@link validate}, where there is no waiting. */
export function validateNow<TValue>(schema: TStandardSchema<TValue>, value: unknown): TValidated<TValue> {
  const result = schema['~standard'].validate(value);
  if (!(result instanceof Promise)) return readResult(result);

  void Promise.allSettled([result]);
  return { problem: 'its schema threw or has an asynchronous check, which it may not have' };
}
