import { dereference, type OutputUnit, type Schema, validate } from '@cfworker/json-schema';
import { messageOf, type TJsonObject } from '@holdfast/interface/session';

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

/** Rewrites what OpenAPI and draft 4 say in their own way. */
function adaptDialect(schema: Schema): void {
  if (schema.nullable === true && schema.type !== undefined) schema.type = [schema.type, 'null' as const].flat();

  for (const [bound, exclusive] of BOUNDS) {
    if (typeof schema[exclusive] === 'boolean') schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
}

function describeErrors(errors: readonly OutputUnit[]): string {
  return errors.map(({ instanceLocation, error }) => `input${instanceLocation.slice(1)}: ${error}`).join(' ');
}

/**
 * Makes a function that says what is wrong with a value, if anything is. A keyword that cannot be read is left out, since the
 * AI SDK takes such a schema, and all the others still hold. It compiles no code, which edge runtimes forbid.
 */
export function checkOf(jsonSchema: TJsonObject): (value: unknown) => string | undefined {
  const root: Schema = structuredClone(jsonSchema);
  const lookup = dereference(root);

  for (const schema of new Set(Object.values(lookup))) {
    if (typeof schema === 'boolean') continue;

    // A format is only a note to the model.
    if (typeof schema.format === 'string') schema.format = undefined;
    if (typeof schema.$ref === 'string' && lookup[schema.__absolute_ref__ ?? ''] === undefined) schema.$ref = undefined;
    adaptPatterns(schema);
    adaptDialect(schema);
  }

  return (value) => {
    try {
      const { valid, errors } = validate(value, root, '2020-12', lookup);
      return valid ? undefined : describeErrors(errors);
    } catch (error) {
      return `This value could not be checked: ${messageOf(error)}`;
    }
  };
}
