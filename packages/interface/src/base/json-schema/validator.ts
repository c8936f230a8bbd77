import { type OutputUnit, validate } from '@cfworker/json-schema';
import { z } from 'zod';
import { createError, messageOf } from '../errors.js';
import type { TJsonObject } from '../json.js';
import { isStandardSchema, jsonSchemaOf, type TSchema, type TStandardSchema } from '../schema.js';
import { adaptSchema, type ISchemaLeniency } from './adapt.js';
import { LONG_LIST, LongLists } from './unique-items.js';

const MAX_ERRORS = 100;

/** How many references one check may follow. Alternatives that refer to themselves can double the work at each level. */
const MAX_STEPS = { always: 50_000, perCharacter: 50 };

type TAdapted = ReturnType<typeof adaptSchema>;

const isBelow = (inner: OutputUnit, outer: OutputUnit): boolean =>
  inner.keywordLocation.startsWith(`${outer.keywordLocation}/`);

/** The validator also reports each object and array that holds a fault, and the alternatives that do not matter. */
function worthSaying(errors: readonly OutputUnit[]): OutputUnit[] {
  const ambiguous = errors.filter(({ keyword, error }) => keyword === 'oneOf' && !error.includes('(0 matches)'));

  // The error of the schema `false` has no place in the schema, and comes right after that of the keyword that holds it.
  // That of `if` is followed by its branch's, unless the list was cut there.
  const isWrapper = (unit: OutputUnit, next: OutputUnit | undefined): boolean =>
    next !== undefined &&
    (unit.keyword === 'if' || next.keyword === 'false' || errors.some((other) => isBelow(other, unit)));

  return errors.filter(
    (unit, index) =>
      !ambiguous.some((other) => isBelow(unit, other)) &&
      (['anyOf', 'oneOf', 'false'].includes(unit.keyword) || !isWrapper(unit, errors[index + 1])),
  );
}

function messageFor({ keyword, error }: OutputUnit): string {
  if (keyword === 'false') return 'Not allowed';

  const text = error.replace(/\.$/, '');
  return keyword === 'maxProperties' ? text.replace('does not have at least', 'has more than') : text;
}

function pathOf({ instanceLocation }: OutputUnit): string[] {
  const parts = instanceLocation.split('/').slice(1);
  return parts.map((part) => decodeURIComponent(part).replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** The schemas by address, for one check of one value. */
function lookupFor(longLists: LongLists, lookup: TAdapted['lookup'], maxSteps: number): TAdapted['lookup'] {
  let steps = 0;

  return new Proxy(lookup, {
    get(target, address): unknown {
      steps += 1;
      if (steps > maxSteps) throw new Error('it takes too many steps. Nest it less deeply');
      return address === LONG_LIST ? longLists.verdict() : Reflect.get(target, address);
    },
  });
}

function issuesOf(value: unknown, { root, lookup }: TAdapted): { message: string; path: string[] }[] {
  try {
    // It is judged as it would be stored, so a property that is `undefined` is not there.
    const text = JSON.stringify(value) ?? '';
    const longLists = new LongLists();
    const instance: unknown = typeof value === 'object' ? JSON.parse(text, longLists.watch) : value;

    const maxSteps = MAX_STEPS.always + MAX_STEPS.perCharacter * text.length;
    const { errors } = validate(instance, root, '2020-12', lookupFor(longLists, lookup, maxSteps));
    return worthSaying(errors.slice(0, MAX_ERRORS)).map((unit) => ({ message: messageFor(unit), path: pathOf(unit) }));
  } catch (error) {
    return [{ message: `This value could not be checked: ${messageOf(error)}`, path: [] }];
  }
}

/**
 * A validator for a JSON Schema, which gives a value back as it came and compiles no code. Throws `invalid_argument`,
 * naming `what`, for a reference that leads nowhere, a malformed keyword or a pattern that JavaScript cannot read.
 */
export function validatorOf(schema: TJsonObject, what: string, leniency: ISchemaLeniency = {}): z.ZodType {
  try {
    const adapted = adaptSchema(schema, leniency);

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
