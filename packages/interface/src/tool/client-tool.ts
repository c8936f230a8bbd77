import { z } from 'zod';
import type { TJson, TJsonObject } from '../base/json.js';
import { jsonObjectSchema, jsonSchema } from '../base/json.js';
import { asStandardSchema } from '../base/json-schema/validator.js';
import { type TSchema, validate } from '../base/schema.js';
import { defineTool, type IToolDefinition } from './define-tool.js';
import { type ITool, suspend, toolResult } from './tool.js';

/** What a client answers a call with: its result, or why there is none. */
export const clientAnswerSchema = z.union([
  z.strictObject({ output: jsonSchema }),
  z.strictObject({ error: z.string() }),
]);

/** A tool that the user's page runs. */
export interface IClientToolDefinition<TInput, TContext = unknown>
  extends Omit<IToolDefinition<TInput, TContext>, 'run' | 'resume' | 'effect' | 'runsIn' | 'userSees' | 'replay'> {
  /** It is `execute` unless given, so a call asks. */
  effect?: ITool['effect'];
  /** What the page's result must fit. The model is told of one that does not, and is not shown it. */
  output?: TSchema;
}

function failure(text: string): unknown {
  return toolResult({ text, isError: true });
}

/**
 * Makes a tool that runs in the client. Its call waits as a question with `clientCall`, so it outlives a reload and a
 * restart. The client answers with `resolveAsk` and `{ output }` or `{ error }`.
 */
export function defineClientTool<TInput = TJsonObject, TContext = unknown>({
  output,
  effect = 'execute',
  ...definition
}: IClientToolDefinition<TInput, TContext>): ITool<TInput, TContext> {
  const toolName = definition.name;
  const what = `output of tool "${toolName}"`;
  const outputSchema = output && asStandardSchema(output, what);

  async function readAnswer(given: TJson): Promise<unknown> {
    if (given === null) return failure('The client gave no result for this call, so its outcome is unknown.');

    const answer = clientAnswerSchema.parse(given);
    if ('error' in answer) return failure(answer.error);

    const checked = outputSchema ? await validate(outputSchema, answer.output) : { value: answer.output };
    return 'value' in checked
      ? checked.value
      : failure(`The client ran it, but its result is invalid: ${checked.problem}`);
  }

  return defineTool<TInput, TContext>({
    ...definition,
    effect,
    runsIn: 'client',
    userSees: ['input', 'result'],
    // Only asking is done here, so asking again after a crash repeats nothing.
    replay: 'safe',
    run: (input) => {
      const json = jsonObjectSchema.safeParse(input).data;
      if (!json)
        return failure(
          `This call did not run, because the schema of ${toolName} makes something other than a JSON object of its arguments.`,
        );

      const clientCall = { toolName, input: json };
      return suspend({ type: 'ask', question: `The client is asked to run ${toolName}.`, clientCall });
    },
    resume: (_input, resumption) => readAnswer(resumption.type === 'ask' ? resumption.answer : null),
  });
}
