import { UsageError } from '../program/exit.js';

const REFERENCE = /\$(\$)?\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

/** The names of the environment variables that a text refers to. */
export function variablesIn(text: string): string[] {
  return [...text.matchAll(REFERENCE)].flatMap(([, isEscaped, name]) => (isEscaped || !name ? [] : [name]));
}

function expandText(text: string, where: string): string {
  return text.replace(REFERENCE, (reference: string, isEscaped: string, name: string, fallback?: string) => {
    if (isEscaped) return reference.slice(1);

    const value = (Object.hasOwn(process.env, name) && process.env[name]) || fallback;
    if (value === undefined) throw new UsageError(`${where}: the variable ${name} is not set. Set it.`);
    return value;
  });
}

/** A copy of some JSON with the references in its strings filled in. `where` starts the error for an unset one. */
export function expandVariables<TValue extends object>(value: TValue, where: string): TValue {
  return JSON.parse(JSON.stringify(value), (_key, item) => (typeof item === 'string' ? expandText(item, where) : item));
}
