import { z } from 'zod';
import { createError, parseArgument } from '../base/errors.js';
import { nameSchema } from '../base/ids.js';
import { isRecord, jsonObjectSchema, type TJsonObject } from '../base/json.js';
import { asStandardSchema } from '../base/json-schema/validator.js';
import { jsonSchemaOf, type TSchema, validate } from '../base/schema.js';
import { toolEffectSchema } from '../session/log/prompts.js';
import type { ISuspension, ITool, IToolContext } from './tool.js';

/** A tool whose arguments are described by a schema. */
export interface IToolDefinition<TInput, TContext = unknown, TOutput = unknown>
  extends Omit<ITool<TInput, TContext>, 'inputSchema' | 'parse'> {
  /** A Standard Schema, such as zod's, or a JSON Schema. */
  input: TSchema<TInput>;
  /** What the model is shown in place of `input`. A Standard Schema that cannot write JSON Schema needs it. */
  inputSchema?: TJsonObject;
  /** Gives text, any JSON, a `toolResult` or a `suspend`. To type the app's `context`, annotate the second parameter. */
  run(input: TInput, context: IToolContext<TContext>): TOutput;
}

/** Asks for `resume` of a tool whose `run` may suspend. Nothing can be told from `any`. */
export type TResumeIfSuspending<TOutput> = 0 extends 1 & Awaited<TOutput>
  ? unknown
  : [Extract<Awaited<TOutput>, ISuspension>] extends [never]
    ? unknown
    : { resume: unknown };

const toolSchema = z.object({
  name: nameSchema,
  description: z.string(),
  effect: toolEffectSchema,
  replay: z.enum(['safe', 'never']).optional(),
  inputSchema: jsonObjectSchema.refine((schema) => schema.type === 'object', 'must describe an object'),
  approval: z.union([z.enum(['none', 'user', 'staff']), z.function()]).optional(),
  parse: z.function(),
  run: z.function(),
});

/** Throws `invalid_argument` unless every provider would accept this tool. */
export function assertTool(tool: ITool<unknown, never>): void {
  parseArgument(toolSchema, tool, `tool ${JSON.stringify(tool.name)}`);
}

/** A union of objects is an object too, but providers want to be told so. */
function asObjectSchema(schema: TJsonObject): TJsonObject {
  const choices = schema.anyOf ?? schema.oneOf ?? schema.allOf;
  const areObjects = Array.isArray(choices) && choices.every((choice) => isRecord(choice) && choice.type === 'object');
  return areObjects ? { type: 'object', ...schema } : schema;
}

/** Makes a tool whose arguments are validated, and typed, by a schema. */
export function defineTool<TInput = TJsonObject, TContext = unknown, TOutput = unknown>(
  given: IToolDefinition<TInput, TContext, TOutput> & NoInfer<TResumeIfSuspending<TOutput>>,
): ITool<TInput, TContext> {
  const { input, ...definition }: IToolDefinition<TInput, TContext> = given;
  const what = `input of tool "${definition.name}"`;
  const schema = asStandardSchema(input, what);

  const tool: ITool<TInput, TContext> = {
    ...definition,
    inputSchema: definition.inputSchema ?? asObjectSchema(jsonSchemaOf(input, what)),

    async parse(args): Promise<TInput> {
      const parsed = await validate(schema, args);
      if ('value' in parsed) return parsed.value;
      throw createError('invalid_argument', parsed.problem);
    },
  };

  assertTool(tool);
  return tool;
}
