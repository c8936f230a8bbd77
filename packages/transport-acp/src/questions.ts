import type { ElicitationPropertySchema, ElicitationSchema } from '@agentclientprotocol/sdk';
import type { IQuestion } from '@holdfast/interface/session';
import { z } from 'zod';

const flatSchema = z.object({
  type: z.literal('object'),
  properties: z.record(z.string(), z.looseObject({ type: z.enum(['string', 'number', 'integer', 'boolean']) })),
  required: z.array(z.string()).optional(),
});

function fieldFor({ options, multiple, allowOther }: IQuestion): ElicitationPropertySchema {
  if (options && multiple) return { type: 'array', title: 'Answer', items: { type: 'string', enum: options } };
  if (options && !allowOther) return { type: 'string', title: 'Answer', enum: options };
  return { type: 'string', title: 'Answer', description: options && `Such as: ${options.join(', ')}` };
}

/** The form that asks a question, unless its schema is more than a form can hold. */
export function formFor(question: IQuestion): ElicitationSchema | undefined {
  if (question.schema) return flatSchema.safeParse(question.schema).data;
  return { type: 'object', properties: { answer: fieldFor(question) }, required: ['answer'] };
}

/** The answer in a form that was filled in. */
export function answerIn(content: Record<string, unknown>, { schema, multiple }: IQuestion): unknown {
  if (schema) return content;
  return multiple ? [content.answer].flat() : content.answer;
}
