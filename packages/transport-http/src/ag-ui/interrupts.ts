import type { IQuestion, TPrompt } from '@holdfast/interface/session';
import { z } from 'zod';
import { approvalSchema } from './run-input.js';

function answerSchemaOf({ options, multiple, allowOther, schema }: IQuestion): object {
  if (schema) return schema;

  const one = { type: 'string', [allowOther ? 'examples' : 'enum']: options };
  return multiple ? { type: 'array', items: one } : one;
}

/** An open prompt, as the interrupt that a later run answers in `resume`. */
export function interruptOf(prompt: TPrompt): object {
  const { promptId: id, callId: toolCallId } = prompt;

  if (prompt.type === 'ask_request') {
    const responseSchema = answerSchemaOf(prompt);
    return { id, toolCallId, reason: 'input_required', message: prompt.question, responseSchema };
  }

  const { toolName, input, effect, preview, grants } = prompt;
  return {
    id,
    toolCallId,
    reason: 'tool_call',
    message: `Allow ${toolName}?`,
    responseSchema: z.toJSONSchema(approvalSchema),
    metadata: { toolName, input, effect, preview, grants },
  };
}
