import { dereference, type OutputUnit, type Schema, validate } from '@cfworker/json-schema';
import { messageOf, type TJsonObject } from '@holdfast/interface/session';
import { isObject, listOf, visitSchemas } from '../schemas/schema.js';

const BOUNDS = [
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
] as const;

function compiles(pattern: string): boolean {
  try {
    return Boolean(new RegExp(pattern, 'u'));
  } catch {
    return false;
  }
}

/** The validator reads patterns with the flag `u`, which refuses such common spellings as `\_` and `[\w-.]`. */
function forUnicodeMode(pattern: string): string | undefined {
  const respelled = pattern.replace(/(\\[dsw])-|\\(.)/gis, (whole, group?: string, character = '') => {
    if (group) return `${group}\\x2d`;
    return /[ -/:-@[-`{-~]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : whole;
  });
  return [pattern, respelled].find(compiles);
}

function hasForeignPattern({ pattern, patternProperties = {} }: Schema): boolean {
  const patterns = [...(typeof pattern === 'string' ? [pattern] : []), ...Object.keys(patternProperties)];
  return patterns.some((each) => forUnicodeMode(each) === undefined);
}

/** A pattern in another language's syntax is left out. If it is for names, any name may be one that it allows. */
function adaptPatterns(schema: Schema): void {
  if (typeof schema.pattern === 'string') schema.pattern = forUnicodeMode(schema.pattern);
  if (!schema.patternProperties) return;

  schema.patternProperties = Object.fromEntries(
    Object.entries(schema.patternProperties).map(([pattern, inner]) => {
      const adapted = forUnicodeMode(pattern);
      return adapted === undefined ? ['.*', true] : [adapted, inner];
    }),
  );
}

/** The validator would take these notes of OpenAPI's for schemas, and an `id` in one for its address. */
function dropNotes(schema: TJsonObject): void {
  for (const keyword of Object.keys(schema))
    if (keyword === 'example' || keyword.startsWith('x-')) delete schema[keyword];
}

/** Rewrites what OpenAPI and the early drafts say in their own way. */
function adaptDialect(schema: Schema): void {
  if (!Array.isArray(schema.required)) schema.required = undefined;
  if (schema.nullable === true && schema.type !== undefined) schema.type = [schema.type, 'null' as const].flat();

  for (const [bound, exclusive] of BOUNDS) {
    if (typeof schema[exclusive] === 'boolean') schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
}

/** A schema that has lost a keyword allows more. Under `not`, `if` and `oneOf`, that would refuse values which are valid. */
function loosenAround(schema: TJsonObject, loosened: ReadonlySet<object>): void {
  function isLoose(keyword: string): boolean {
    const inner: TJsonObject[] = [];
    for (const child of listOf(schema[keyword]).filter(isObject)) visitSchemas(child, (each) => inner.push(each));
    return inner.some((each) => loosened.has(each) || each.$ref !== undefined);
  }

  if (isLoose('not')) delete schema.not;
  if (isLoose('if')) delete schema.if;
  if (!isLoose('oneOf')) return;

  schema.allOf = [...listOf(schema.allOf), { anyOf: listOf(schema.oneOf) }];
  delete schema.oneOf;
}

function describeErrors(errors: readonly OutputUnit[]): string {
  return errors.map(({ instanceLocation, error }) => `input${instanceLocation.slice(1)}: ${error}`).join(' ');
}

/**
 * Makes a function that says what is wrong with a value, if anything is. A keyword that cannot be read is left out, since the
 * AI SDK takes such a schema, and all the others still hold. It compiles no code, which edge runtimes forbid.
 */
export function checkOf(jsonSchema: TJsonObject): (value: unknown) => string | undefined {
  const root = structuredClone(jsonSchema);
  visitSchemas(root, dropNotes);

  const lookup = dereference(root);
  const schemas = [...new Set(Object.values(lookup))].filter((schema) => typeof schema !== 'boolean');
  const loosened = new Set<Schema>();

  for (const schema of schemas) {
    // A format is only a note to the model.
    const hasFormat = typeof schema.format === 'string';
    const leadsNowhere = typeof schema.$ref === 'string' && lookup[schema.__absolute_ref__ ?? ''] === undefined;
    if (hasFormat || leadsNowhere || hasForeignPattern(schema)) loosened.add(schema);

    if (hasFormat) schema.format = undefined;
    if (leadsNowhere) schema.$ref = undefined;
    adaptPatterns(schema);
    adaptDialect(schema);
  }
  if (loosened.size > 0) for (const schema of schemas) loosenAround(schema, loosened);

  return (value) => {
    try {
      const { valid, errors } = validate(value, root, '2020-12', lookup);
      return valid ? undefined : describeErrors(errors);
    } catch (error) {
      return `This value could not be checked: ${messageOf(error)}`;
    }
  };
}
