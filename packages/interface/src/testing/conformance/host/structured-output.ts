import { z } from 'zod';
import { assertEqual, assertRejects } from '../suite.js';
import { SAY } from './cast.js';
import { assertRefused } from './outcomes.js';
import type { IHostCase } from './scene.js';

const outputSchema = z.object({ count: z.int() });

/** The cases for `outputSchema`. */
export const structuredOutputCases: IHostCase[] = [
  {
    name: 'outputSchema gives a validated output, from zod or from JSON Schema, and getTurn has it too',
    async run({ create }): Promise<void> {
      const { session } = await create();
      const { output, turnId } = await session.send(SAY.count, { outputSchema });
      assertEqual(output, { count: 3 }, 'the output');
      assertEqual((await (await session.getTurn(turnId)).completed).output, output, 'the output from getTurn');

      const plain = await session.send(SAY.count, { outputSchema: { type: 'object', required: ['count'] } });
      assertEqual(plain.output, output, 'the output for a JSON Schema');
    },
  },
  {
    name: 'a reply that never fits outputSchema fails its turn, and a bad schema is refused',
    async run({ create }): Promise<void> {
      const { session } = await create();
      const submitBad = (): Promise<unknown> => session.submit('hello', { outputSchema: { type: 'colour' } });
      await assertRefused(session, submitBad, 'invalid_argument', 'a bad schema');

      await assertRejects(session.send('hello', { outputSchema }), 'output_invalid', 'a turn with no JSON');
      await assertRejects(session.skill('greet', { outputSchema }), 'output_invalid', 'a skill with no JSON');
      assertEqual((await session.send('next')).response, 'Echo: next', 'the next response');
    },
  },
];
