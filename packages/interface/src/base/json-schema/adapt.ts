import { dereference, format, type Schema } from '@cfworker/json-schema';
import { isRecord, type TJsonObject } from '../json.js';
import { dropMalformed } from './keywords.js';
import { boundUniqueItems } from './unique-items.js';
import { visitSchemas } from './visit.js';

/** What a validator leaves unchecked. */
export interface ISchemaLeniency {
  /** A reference that leads nowhere, a malformed keyword, and a pattern that JavaScript cannot read. */
  skipUnreadable?: boolean;
  skipFormats?: boolean;
}

type TLookup = ReturnType<typeof dereference>;

const TYPES: readonly unknown[] = ['null', 'boolean', 'object', 'array', 'number', 'integer', 'string'];

/**
 * The validator's own check of a URI refuses a letter that is not ASCII, as in the address of most of Wikipedia. That of
 * a URL refuses `localhost`, and takes exponential time.
 */
const ADDRESS_FORMATS: readonly unknown[] = ['uri', 'url'];
const ANY_URI = { pattern: '^[A-Za-z][A-Za-z0-9+.-]*:' };

/** An escape, a class or a quantifier, or else a brace that stands for itself. `{,2}` is a quantifier in other languages. */
const BRACES = /\\[pPu]\{[^{}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|([{}])/gs;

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

/** The validator reads patterns with the flag `u`, which refuses such common spellings as `\_`, `[\w-.]` and `^{`. */
function forUnicodeMode(pattern: string): string | undefined {
  const respelled = pattern.replace(/(\\[dsw])-|\\(.)/gis, (whole, group?: string, character = '') => {
    if (group) return `${group}\\x2d`;
    return /[ -/:-@[-`{-~]/.test(character) ? `\\x${character.charCodeAt(0).toString(16)}` : whole;
  });
  const withBraces = respelled.replace(BRACES, (whole, brace?: string) => (brace ? `\\${brace}` : whole));
  return [pattern, withBraces].find(compiles);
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

/** The validator takes the names in `dependencies` for keywords, so they move to the two keywords that replaced it. */
function splitDependencies(schema: TJsonObject): void {
  const { dependencies } = schema;
  if (!isRecord(dependencies)) return;

  const parts = Object.entries(dependencies).map(([name, needs]) => ({
    [Array.isArray(needs) ? 'dependentRequired' : 'dependentSchemas']: { [name]: needs },
  }));
  schema.allOf = [schema.allOf ?? [], parts].flat();
  delete schema.dependencies;
}

/** `id` is an address only in the early drafts, and would change what the references below it mean. So it stays only if one may name it. */
function dropUnusedIds(schemas: readonly Schema[]): void {
  if (schemas.some(({ $ref }) => typeof $ref === 'string' && !/^#(\/|$)/.test($ref))) return;
  for (const schema of schemas) schema.id = undefined;
}

/** Rewrites what OpenAPI and the early drafts say in their own way. */
function adaptDialect(schema: Schema): void {
  if (!Array.isArray(schema.required)) schema.required = undefined;
  if (schema.nullable === true && schema.type !== undefined) schema.type = [schema.type, 'null' as const].flat();

  for (const [bound, exclusive] of BOUNDS) {
    if (typeof schema[exclusive] === 'boolean') schema[exclusive] = schema[exclusive] ? schema[bound] : undefined;
  }
}

/** The validator stops at the first property that fails. With the tag first, a union's wrong alternatives go no deeper. */
function putTagsFirst(schema: Schema, lookup: TLookup): void {
  if (!schema.properties) return;

  const isFixed = (inner: unknown): boolean => isRecord(inner) && ('const' in inner || 'enum' in inner);
  const isTag = ([, inner]: [string, Schema | boolean]): boolean =>
    typeof inner === 'object' && (isFixed(inner) || isFixed(lookup[inner.__absolute_ref__ ?? '']));

  const properties = Object.entries(schema.properties);
  schema.properties = Object.fromEntries([...properties.filter(isTag), ...properties]);
}

/** A schema that has lost a keyword allows more. Under `not`, `if` and `oneOf`, that would refuse values which are valid. */
function loosenAround(schema: TJsonObject, loosened: ReadonlySet<object>): void {
  function isLoose(keyword: string): boolean {
    const inner: TJsonObject[] = [];
    for (const child of [schema[keyword]].flat()) if (isRecord(child)) visitSchemas(child, (each) => inner.push(each));
    return inner.some((each) => loosened.has(each) || each.$ref !== undefined);
  }

  if (isLoose('not')) delete schema.not;
  if (isLoose('if')) delete schema.if;
  if (!isLoose('oneOf')) return;

  schema.allOf = [schema.allOf ?? [], { anyOf: schema.oneOf ?? [] }].flat();
  delete schema.oneOf;
}

/** Takes out the keywords of one schema that cannot be read, and describes them. */
function dropUnreadable(schema: Schema, lookup: TLookup): string[] {
  const dropped = dropMalformed(schema);
  if (hasForeignPattern(schema)) dropped.push('a pattern is not in the syntax of JavaScript');
  adaptPatterns(schema);

  if (typeof schema.$ref === 'string' && lookup[schema.__absolute_ref__ ?? ''] === undefined) {
    dropped.push(`the reference ${JSON.stringify(schema.$ref)} leads nowhere`);
    schema.$ref = undefined;
  }
  if (![schema.type ?? []].flat().every((type) => TYPES.includes(type))) {
    dropped.push(`${JSON.stringify(schema.type)} is not a type`);
    schema.type = undefined;
  }
  return dropped;
}

/** A copy of a schema in the form that the validator reads, and the schemas in it by their addresses. */
export function adaptSchema(given: TJsonObject, leniency: ISchemaLeniency): { root: Schema; lookup: TLookup } {
  const root = structuredClone(given);
  const schemas = new Set<Schema>();
  const loosened = new Set<Schema>();

  visitSchemas(root, splitDependencies);
  visitSchemas(root, dropNotes);
  visitSchemas(root, (schema) => schemas.add(schema));
  dropUnusedIds([...schemas]);
  const lookup = dereference(root);

  // A set's loop also meets what is added meanwhile, which is how a reference can lead anywhere in the document.
  for (const schema of schemas) {
    const target = lookup[schema.__absolute_ref__ ?? ''];
    if (typeof target === 'object' && !schemas.has(target)) visitSchemas(target, (each) => schemas.add(each));

    const [problem] = dropUnreadable(schema, lookup);
    if (problem !== undefined && !leniency.skipUnreadable) throw new Error(problem);

    const skipsFormat = leniency.skipFormats === true && schema.format !== undefined;
    if (problem !== undefined || skipsFormat) loosened.add(schema);

    const isAddress = ADDRESS_FORMATS.includes(schema.format);
    if (!skipsFormat && isAddress) schema.allOf = [...(schema.allOf ?? []), ANY_URI];
    if (skipsFormat || isAddress || !Object.hasOwn(format, schema.format ?? '')) schema.format = undefined;
    adaptDialect(schema);
    putTagsFirst(schema, lookup);
  }

  if (loosened.size > 0) for (const schema of schemas) loosenAround(schema, loosened);
  for (const schema of schemas) boundUniqueItems(schema);
  return { root, lookup };
}
