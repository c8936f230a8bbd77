import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { entrySchemaFor } from '../internal/index.js';
import { entrySchema } from '../log/index.js';
import { quickParse } from './quick-parse.js';

const message = { id: 'm', role: 'assistant', modelId: 'model', finishReason: 'stop', content: [] };
const reply = { seq: 1, at: 0, type: 'agent_message', turnId: 't', message };
const withCall = (input) => ({
  ...reply,
  message: { ...message, content: [{ type: 'tool_call', callId: 'c', toolName: 'look', input }] },
});

describe('quickParse', () => {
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
      const parsed = quickParse(entrySchemaFor(value), value);
      expect([parsed.data, parsed.error?.issues]).toStrictEqual([data, error?.issues]);
    }
  });

  it.each([false, true])('generates code only for a schema in common use, and never with jitless (%s)', (jitless) => {
    z.config({ jitless });
    onTestFinished(() => void z.config({ jitless: false }));

    const schema = z.object({ name: z.string() });
    const generate = vi.spyOn(globalThis, 'Function');
    onTestFinished(() => generate.mockRestore());

    quickParse(schema, { name: 'a' });
    expect(generate).not.toHaveBeenCalled();

    for (let use = 0; use < 50; use++) expect(quickParse(schema, { name: 'a' }).data).toEqual({ name: 'a' });
    expect(generate.mock.calls.length > 0).toBe(!jitless);
  });
});
