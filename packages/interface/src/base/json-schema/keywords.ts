import { isRecord, type TJsonObject } from '../json.js';

type TTest = (value: unknown) => boolean;

const isSchema: TTest = (value) => typeof value === 'boolean' || isRecord(value);
const isString: TTest = (value) => typeof value === 'string';
const isNumber: TTest = (value) => typeof value === 'number';

function listOf(test: TTest): TTest {
  return (value) => Array.isArray(value) && value.every(test);
}

function objectOf(test: TTest): TTest {
  return (value) => isRecord(value) && Object.values(value).every(test);
}

/** The early drafts have booleans for these. */
function orBoolean(test: TTest): TTest {
  return (value) => typeof value === 'boolean' || test(value);
}

const SHAPES: [description: string, test: TTest, keywords: string][] = [
  ['a number', isNumber, 'minimum maximum multipleOf minLength maxLength minItems maxItems'],
  ['a number', isNumber, 'minContains maxContains minProperties maxProperties'],
  ['a number', orBoolean(isNumber), 'exclusiveMinimum exclusiveMaximum'],
  ['a string', isString, '$ref pattern format'],
  ['a list', Array.isArray, 'enum'],
  ['a list of names', orBoolean(listOf(isString)), 'required'],
  ['a schema', isSchema, 'not if then else contains propertyNames'],
  ['a schema', isSchema, 'additionalItems additionalProperties unevaluatedItems unevaluatedProperties'],
  ['a schema', (value) => isSchema(value) || listOf(isSchema)(value), 'items'],
  ['a list of schemas', listOf(isSchema), 'allOf anyOf oneOf prefixItems'],
  ['an object of schemas', objectOf(isSchema), 'properties patternProperties dependentSchemas'],
  ['an object of lists of names', objectOf(listOf(isString)), 'dependentRequired'],
];

const SHAPE_OF = new Map(
  SHAPES.flatMap(([description, test, keywords]) => keywords.split(' ').map((each) => [each, { description, test }])),
);

/** The names in these must stay, or `additionalProperties` would refuse them. */
const NAMING = ['properties', 'patternProperties'];

function withOnlySchemas(named: TJsonObject): TJsonObject {
  return Object.fromEntries(Object.entries(named).map(([name, inner]) => [name, isSchema(inner) ? inner : true]));
}

/** Some generators write `null` for a keyword that is not set, and PHP writes an empty object as `[]`. */
function isUnset(value: unknown): boolean {
  return value === null || value === undefined || (Array.isArray(value) && value.length === 0);
}

/** Takes out what the validator would misread, ignore or fail on, and describes it. */
export function dropMalformed(schema: TJsonObject): string[] {
  const problems = schema.$dynamicRef === undefined ? [] : ['"$dynamicRef" is not supported. Use "$ref"'];

  for (const [keyword, value] of Object.entries(schema)) {
    const shape = SHAPE_OF.get(keyword);
    if (!shape || shape.test(value)) continue;

    if (!isUnset(value)) problems.push(`"${keyword}" must be ${shape.description}`);
    if (NAMING.includes(keyword) && isRecord(value)) schema[keyword] = withOnlySchemas(value);
    else delete schema[keyword];
  }
  return problems;
}
