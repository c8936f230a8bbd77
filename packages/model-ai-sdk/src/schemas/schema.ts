import type { TJson, TJsonObject } from '@holdfast/interface/session';

/** A tool that no change would make acceptable. The message says why, as the end of a sentence. */
export class UnfitTool extends Error {}

/** Whether a value is a JSON object. */
export function isObject(value: TJson | undefined): value is TJsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A keyword's value as a list, whether it is one, is a single value or is missing. */
export function listOf(value: TJson | undefined): TJson[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** The schemas of an object's properties, by name. */
export function propertiesOf(schema: TJsonObject): TJsonObject {
  return isObject(schema.properties) ? schema.properties : {};
}

/** Adds a sentence to a schema's description. */
export function addNote(schema: TJsonObject, note: string): void {
  schema.description = typeof schema.description === 'string' ? `${schema.description} ${note}` : note;
}

/** Takes a keyword out, and puts it in the description, where the model still reads it. */
export function moveToDescription(schema: TJsonObject, keyword: string): void {
  if (schema[keyword] === undefined) return;

  addNote(schema, `(${keyword}: ${JSON.stringify(schema[keyword])})`);
  delete schema[keyword];
}
