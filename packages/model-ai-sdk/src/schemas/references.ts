import { copyJson } from '@holdfast/interface/log';
import type { TJson, TJsonObject } from '@holdfast/interface/session';
import { visitSchemas } from '@holdfast/interface/tool';
import { isObject, moveToDescription } from './schema.js';

const TO_DEFINITION = /^#\/(\$defs|definitions)\/[^/]+$/;

function childOf(parent: TJson | undefined, token: string): TJson | undefined {
  const key = token.replaceAll('~1', '/').replaceAll('~0', '~');
  if (Array.isArray(parent)) return parent[Number(key)];
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** What a `$ref` points at, if that is a schema inside `root`. */
export function resolveReference(root: TJsonObject, reference: TJson | undefined): TJsonObject | undefined {
  if (typeof reference !== 'string' || !/^#(\/|$)/.test(reference)) return undefined;

  const pointer = reference.replace(/(%[\da-f]{2})+/gi, (bytes) => new URLSearchParams(`v=${bytes}`).get('v') ?? '');
  const target = pointer.split('/').slice(1).reduce(childOf, root);
  return isObject(target) ? target : undefined;
}

/**
 * Makes every `$ref` point at a definition, which is the one kind that all providers follow, and that stays true when
 * the root is rebuilt. One that points at nothing in the schema is moved to the description.
 */
export function gatherReferences(root: TJsonObject): void {
  const added = new Map<TJsonObject, string>();
  const definitions = isObject(root.$defs) ? root.$defs : {};

  function nameFor(target: TJsonObject): string {
    let name = added.get(target) ?? `shared${added.size + 1}`;
    while (Object.hasOwn(definitions, name)) name += '_';

    added.set(target, name);
    return name;
  }

  visitSchemas(root, (schema) => {
    if (schema.$ref === undefined) return;

    const target = resolveReference(root, schema.$ref);
    if (!target) moveToDescription(schema, '$ref');
    else if (!TO_DEFINITION.test(String(schema.$ref))) schema.$ref = `#/$defs/${nameFor(target)}`;
  });

  for (const [{ $defs: _new, definitions: _old, $schema: _draft, $id: _id, ...target }, name] of added) {
    definitions[name] = copyJson(target);
    root.$defs = definitions;
  }
}
