import { createError, describeIssues, messageOf, type TJsonObject, toJson } from '@holdfast/interface/session';
import { type TStandardSchema, validatorOf } from '@holdfast/interface/tool';
import { z } from 'zod';

type TValidation = { success: true; value: unknown } | { success: false; error: unknown };
type TValidate = (value: unknown) => TValidation | PromiseLike<TValidation>;

/** What the AI SDK's `jsonSchema` and `zodSchema` make. */
interface ISdkSchema {
  readonly jsonSchema: unknown;
  readonly validate?: TValidate;
}

const NO_ARGUMENTS = z.object({});

/** The schema that a lazy one stands for. ArkType's schemas are functions too. */
function unwrap(schema: object): object {
  return typeof schema === 'function' && !('~standard' in schema) ? schema() : schema;
}

function isSdkSchema(schema: object): schema is ISdkSchema {
  return Symbol.for('vercel.ai.schema') in schema;
}

/** The AI SDK checks nothing against a bare JSON Schema. */
function checkAgainst(jsonSchema: TJsonObject, what: string): TValidate {
  try {
    const validator = validatorOf(jsonSchema, what, { skipUnreadable: true, skipFormats: true });

    return (value) => {
      const { error } = validator.safeParse(value);
      return error ? { success: false, error: describeIssues(error) } : { success: true, value };
    };
  } catch (cause) {
    const message = `${messageOf(cause)} Mend it, or give jsonSchema() a validate function.`;
    throw createError('invalid_argument', message, { cause });
  }
}

function writtenSchemaOf({ jsonSchema }: ISdkSchema, what: string): TJsonObject {
  if (!z.util.isObject(jsonSchema) || typeof jsonSchema.then === 'function') {
    throw createError(
      'invalid_argument',
      `The ${what} has no JSON Schema yet. If that is a promise, await loadAiSdkTools in place of fromAiSdkTools.`,
    );
  }
  return toJson(jsonSchema) as TJsonObject;
}

/** Any schema that the AI SDK takes, as a Standard Schema. `what` names it in an error. */
export function toStandardSchema(given: object | null | undefined, what: string): TStandardSchema {
  const schema = unwrap(given ?? NO_ARGUMENTS);
  if (!isSdkSchema(schema)) {
    if ('~standard' in schema) return schema as TStandardSchema;
    throw createError('invalid_argument', `The ${what} is not a schema. Wrap a JSON Schema in jsonSchema().`);
  }

  const check = schema.validate ?? checkAgainst(writtenSchemaOf(schema, what), what);
  const standard = {
    version: 1 as const,
    vendor: 'ai',
    jsonSchema: { input: () => ({ type: 'object', ...writtenSchemaOf(schema, what) }) },

    async validate(value: unknown): Promise<{ value: unknown } | { issues: { message: string }[] }> {
      const result = await check(value);
      return result.success ? { value: result.value } : { issues: [{ message: messageOf(result.error) }] };
    },
  };
  return { '~standard': standard };
}

/** The same schema, once its JSON Schema is no longer a promise. */
export async function awaitSchema(given: object | null | undefined): Promise<object | null | undefined> {
  const schema = given && unwrap(given);
  if (!schema || !isSdkSchema(schema)) return schema;

  return { [Symbol.for('vercel.ai.schema')]: true, validate: schema.validate, jsonSchema: await schema.jsonSchema };
}
