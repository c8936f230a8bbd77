import type { IQuestion } from '@holdfast/interface/session';

/** The one field of a form that asks a question. */
export type TAnswerField =
  | { type: 'string'; title: string; description?: string }
  | { type: 'string'; title: string; enum: string[] }
  | { type: 'array'; title: string; items: { type: 'string'; enum: string[] } };

/** A question as the flat form that MCP and ACP both use for elicitation. */
export type TQuestionForm = { type: 'object'; properties: { answer: TAnswerField }; required: string[] };

function fieldFor({ options, multiple, allowOther }: IQuestion): TAnswerField {
  const title = 'Answer';

  if (!options) return { type: 'string', title };
  if (multiple) return { type: 'array', title, items: { type: 'string', enum: options } };
  if (allowOther) return { type: 'string', title, description: `Such as: ${options.join(', ')}` };
  return { type: 'string', title, enum: options };
}

/** The form for a question that has no schema of its own. */
export function questionForm(question: IQuestion): TQuestionForm {
  return { type: 'object', properties: { answer: fieldFor(question) }, required: ['answer'] };
}

/** The answer in a form that was filled in. */
export function answerInForm(content: Record<string, unknown>, { schema, multiple }: IQuestion): unknown {
  if (schema) return content;
  return multiple ? [content.answer].flat() : content.answer;
}
