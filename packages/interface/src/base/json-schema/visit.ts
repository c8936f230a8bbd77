import { isRecord, type TJsonObject } from '../json.js';

const ONE_OR_LIST = [
  'items',
  'prefixItems',
  'additionalItems',
  'additionalProperties',
  'unevaluatedItems',
  'unevaluatedProperties',
  'propertyNames',
  'contains',
  'anyOf',
  'oneOf',
  'allOf',
  'not',
  'if',
  'then',
  'else',
];
const BY_NAME = ['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions'];

/** Visits a JSON Schema and then those inside it. Data, such as a `default`, is not visited. */
export function visitSchemas(schema: TJsonObject, visit: (schema: TJsonObject) => void): void {
  visit(schema);

  for (const [keyword, value] of Object.entries(schema)) {
    const named = BY_NAME.includes(keyword) && isRecord(value) ? Object.values(value) : [];
    const children = ONE_OR_LIST.includes(keyword) ? [value].flat() : named;
    for (const child of children) if (isRecord(child)) visitSchemas(child, visit);
  }
}
