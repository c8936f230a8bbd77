import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { entrySchemaFor } from '../../internal/index.js';
import { compiled, entrySchema } from '../index.js';

const message = { id: 'm', role: 'assistant', modelId: 'model', finishReason: 'stop', content: [] };
const reply = { seq: 1, at: 0, type: 'agent_message', turnId: 't', message };
const withCall = (input) => ({
  ...reply,
  message: { ...message, content: [{ type: 'tool_call', callId: 'c', toolName: 'look', input }] },
});

describe('entrySchemaFor', () => {
  it.each([
    ['a sound entry', withCall({ path: ['a'] })],
    ['fields that it does not know', { ...reply, extra: 1, message: { ...message, extra: 2 } }],
    ['a missing field', { ...reply, turnId: undefined }],
    ['a number out of range', { ...reply, seq: 0 }],
    ['arguments that are not an object', withCall([])],
    ['arguments that are not JSON', withCall({ size: Number.NaN })],
    ['an unknown type', { ...reply, type: 'from_the_future' }],
    ['no object', null],
  ])('answers as entrySchema does to %s, however often it is used', (_what, value) => {
    const { data, error } = entrySchema.safeParse(value);

    for (let use = 0; use < 50; use++) {
      const parsed = entrySchemaFor(value).safeParse(value);
      expect([parsed.data, parsed.error?.issues]).toStrictEqual([data, error?.issues]);
    }
  });
});

describe('compiled', () => {
  it.each([false, true])('generates code only where that is allowed, with jitless %s', (jitless) => {
    z.config({ jitless });
    onTestFinished(() => void z.config({ jitless: false }));

    const schema = z.object({ name: z.string() });
    const uses = Array.from({ length: 50 }, () => compiled(schema));
    expect(uses.at(-1) === schema).toBe(jitless);
  });
});
