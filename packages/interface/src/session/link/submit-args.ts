import { z } from 'zod';
import { toBase64 } from '../../base/bytes.js';
import { createError, describeIssues } from '../../base/errors.js';
import type { TJsonObject } from '../../base/json.js';
import { LIMITS } from '../../base/limits.js';
import { jsonSchemaOf } from '../../tool/define-tool.js';
import type { TOperationArgs } from '../contract/operations.js';
import type { IAttachment, ISubmitOptions } from '../contract/slices.js';
import type { IExecutionResult } from '../log/turns.js';

/** Attachments as JSON. */
export function encodeAttachments(
  attachments?: readonly IAttachment[],
): (IAttachment & { data: string })[] | undefined {
  return attachments?.map(({ data, ...rest }) => {
    if (!(data instanceof Uint8Array)) return { ...rest, data };
    if (data.length <= LIMITS.attachmentBytes) return { ...rest, data: toBase64(data) };

    const message = `An attachment has ${data.length} bytes. Make it no larger than ${LIMITS.attachmentBytes}.`;
    throw createError('too_large', message);
  });
}

/** A zod schema or a JSON Schema, as JSON. `what` names it in an error. */
export function encodeSchema(schema: ISubmitOptions['outputSchema'], what = 'outputSchema'): TJsonObject | undefined {
  return schema instanceof z.ZodType ? jsonSchemaOf(schema, what) : schema;
}

/** A submission as JSON. */
export function submitArgs(
  input: string,
  { attachments, outputSchema, ...rest }: Omit<ISubmitOptions, 'signal'> = {},
): TOperationArgs<'submit'> {
  return { ...rest, input, attachments: encodeAttachments(attachments), outputSchema: encodeSchema(outputSchema) };
}

/** Puts a turn's output through the caller's zod schema, which may ask and do more than its JSON Schema can. */
export async function withParsedOutput<TOutput>(
  completed: Promise<IExecutionResult>,
  schema: ISubmitOptions<TOutput>['outputSchema'],
): Promise<IExecutionResult<TOutput>> {
  const result = await completed;
  if (!(schema instanceof z.ZodType) || result.output === undefined) return result as IExecutionResult<TOutput>;

  const parsed = await schema.safeParseAsync(result.output);
  if (parsed.success) return { ...result, output: parsed.data };
  throw createError('output_invalid', `The reply does not fit outputSchema: ${describeIssues(parsed.error)}.`);
}
