import { messageOf, parseArgument } from '@holdfast/interface/session';
import type { StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import type { z } from 'zod';

/** A tool's input schema that stops early and says briefly what is wrong. The SDK would quote every problem in full. */
export function briefly<TOutput, TInput>(schema: z.ZodType<TOutput, TInput>): StandardSchemaWithJSON<TInput, TOutput> {
  return {
    '~standard': {
      ...schema['~standard'],
      validate(value): { value: TOutput } | { issues: { message: string }[] } {
        try {
          return { value: parseArgument(schema, value, 'input') };
        } catch (error) {
          return { issues: [{ message: messageOf(error) }] };
        }
      },
    },
  };
}
