import { z } from 'zod';
import { createError, describeIssues, messageOf, parseArgument } from '../base/errors.js';
import { nameSchema } from '../base/ids.js';
import { jsonObjectSchema, type TJsonObject, toJson } from '../base/json.js';
import { toolEffectSchema } from '../session/log/prompts.js';
import type { ISuspension, ITool, IToolContext } from './tool.js';

/** A tool whose arguments are described by a zod schema. */
export interface IToolDefinition<TInput, TContext = unknown, TOutput = unknown>
  extends Omit<ITool<TInput, TContext>, 'inputSchema' | 'parse'> {
  input: z.ZodType<TInput>;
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

/** The JSON Schema of what a zod schema accepts. Throws `invalid_argument`, naming `what`, if there is none. */
export function jsonSchemaOf(schema: z.ZodType, what: string): TJsonObject {
  try {
    const { $schema: _dialect, ...jsonSchema } = z.toJSONSchema(schema, { io: 'input' });
    return jsonObjectSchema.parse(toJson(jsonSchema));
  } catch (cause) {
    throw createError('invalid_argument', `The ${what} cannot be written as JSON Schema: ${messageOf(cause)}.`, {
      cause,
    });
  }
}

/** Makes a tool whose arguments are validated, and typed, by a zod schema. */
export function defineTool<TInput, TContext = unknown, TOutput = unknown>(
  given: IToolDefinition<TInput, TContext, TOutput> & NoInfer<TResumeIfSuspending<TOutput>>,
): ITool<TInput, TContext> {
  const { input, ...definition }: IToolDefinition<TInput, TContext> = given;
  const tool: ITool<TInput, TContext> = {
    ...definition,
    inputSchema: jsonSchemaOf(input, `input of tool "${definition.name}"`),

    async parse(args): Promise<TInput> {
      const parsed = await input.safeParseAsync(args);
      if (parsed.success) return parsed.data;
      throw createError('invalid_argument', describeIssues(parsed.error));
    },
  };

  assertTool(tool);
  return tool;
}
