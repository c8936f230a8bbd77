import { defineTool, type ITool, suspend } from '@holdfast/interface/tool';
import { z } from 'zod';

const input = z.strictObject({
  question: z.string().trim().min(1),
  options: z.array(z.string().min(1)).optional().describe('Answers to choose from; the user may also write another'),
  multiple: z.boolean().optional().describe('Let the user choose several options'),
});

/** The `ask_user` tool. It suspends, so its question outlives the process. */
export function createAskUserTool(): ITool<z.infer<typeof input>> {
  return defineTool({
    name: 'ask_user',
    description: 'Ask the user a question and wait for the answer. Use it for what only they can decide or know.',
    input,
    effect: 'inspect',
    replay: 'safe',

    run({ question, options, multiple = false }) {
      const choices = options?.length ? { options, multiple, allowOther: true } : {};
      return suspend({ type: 'ask', question, ...choices });
    },

    resume(_input, resumption) {
      const answer = resumption.type === 'ask' ? resumption.answer : null;
      if (answer === null) return 'The user did not answer. Go on with your best judgement, or say what you need.';
      return `The user answered: ${typeof answer === 'string' ? answer : JSON.stringify(answer)}`;
    },
  });
}
