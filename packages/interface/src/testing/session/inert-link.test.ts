import { OPERATIONS } from '@holdfast/interface/session';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { createInertLink } from './inert-link.js';

const link = createInertLink({ header: { sessionId: 'one' } });
const args = { toolName: 'refund', task: { kind: 'process', command: 'ls' } };

it.each(Object.entries(OPERATIONS))('the inert result of %s fits its schema', async (name, { result }) => {
  expect(result.safeParse(await link.call(name, args)).error).toBeUndefined();
});

it('a new operation gets the emptiest result that fits its schema', async () => {
  const result = z.object({ jobId: z.string(), lines: z.array(z.string()), note: z.string().optional() });
  OPERATIONS.print = { summary: 'Print', args: z.object({}), result, access: 'drive' };
  onTestFinished(() => void delete OPERATIONS.print);

  expect(await link.call('print', {})).toStrictEqual({ jobId: expect.stringMatching(/./), lines: [] });
});
