import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { quickParse } from '../../base/quick-parse.js';
import { createSessionOptionsSchema, parseOperationArgs } from '../../host/index.js';
import { messageSchema } from '../../log/index.js';
import { sessionQuerySchema } from '../../store/index.js';
import { LIMITS, OPERATIONS } from '../index.js';

/** The places in a JSON Schema that take a text, a list or any JSON with no limit that it shows. */
function* unlimited(schema, path) {
  const isFixed = 'const' in schema || 'enum' in schema || /\{\d+(,\d+)?\}\$$/.test(schema.pattern ?? '');
  const parts = [...(schema.oneOf ?? schema.anyOf ?? []).map((part) => [part, path])];
  for (const [name, part] of Object.entries(schema.properties ?? {})) parts.push([part, `${path}.${name}`]);
  if (schema.items) parts.push([schema.items, path]);

  if (schema.type === 'string' && schema.maxLength === undefined && !isFixed) yield path;
  if (schema.type === 'array' && schema.maxItems === undefined) yield path;
  if (parts.length === 0 && [undefined, 'object'].includes(schema.type) && schema.additionalProperties !== false)
    yield path;
  for (const [part, place] of parts) yield* unlimited(part, place);
}

describe('every text and list in a request has a limit', () => {
  const text = 'a'.repeat(LIMITS.historyLength);
  const outcome = { status: 'failed', error: { code: 'internal', message: text }, usage: {} };

  /** These are limited as a whole, which JSON Schema cannot say. */
  const TOO_LONG = {
    'submit.outputSchema': { text },
    'skill.outputSchema': { text },
    'answerCall.outcome': outcome,
    'reportTask.outcome': outcome,
    'reportTask.opened': [{ type: 'ask_request', promptId: 'p', question: text, seq: 1, at: 0 }],
    'loadHistory.messages': [{ id: text, role: 'user', content: [] }],
    'resolveAsk.answer': text,
    'setValue.value': text,
    'invokeRuntimeTool.arguments': { text },
    'create.metadata': { text },
    'create.agent': { name: text, taskId: 't', depth: 1 },
    'list.metadata': { text },
    'list.reach': { owner: 'a', metadata: { text } },
    'resolvePermission.input': { text },
    'sendSignal.payload': text,
    'submit.origin': { sessionId: 's', id: 't', scope: { text } },
    'drawOnLimits.origin': { sessionId: 's', id: 't', scope: { text } },
  };
  const schemas = {
    ...Object.fromEntries(Object.entries(OPERATIONS).map(([name, { args }]) => [name, args])),
    create: createSessionOptionsSchema,
    list: sessionQuerySchema,
  };

  it('of its own, or as part of a whole that has one', () => {
    const places = Object.entries(schemas).flatMap(([name, schema]) => [
      ...unlimited(z.toJSONSchema(schema, { io: 'input' }), name),
    ]);

    expect(new Set(places.map((place) => place.split('.', 2).join('.')))).toEqual(new Set(Object.keys(TOO_LONG)));
  });

  it.each(Object.keys(TOO_LONG))('%s', (place) => {
    const [name, field] = place.split('.');
    expect(schemas[name].shape[field].safeParse(TOO_LONG[place]).error?.issues[0].message).toMatch(
      /at most \d+ characters of JSON/,
    );
  });
});

describe('validation stops early', () => {
  it.each([
    ['a million empty objects', { messages: Array(1_000_000).fill({}) }, /more than 1000000 values/],
    ['too many messages', { messages: Array(100_001).fill({}) }, /<=100000 items/],
    [
      'unknown keys',
      Object.fromEntries([['messages', []], ...Array.from({ length: 5000 }, (_, index) => [`key${index}`, 1])]),
      /Unrecognized/,
    ],
  ])('and refuses %s in a short message', (_what, args, message) => {
    expect(() => parseOperationArgs('loadHistory', args)).toThrow(
      expect.objectContaining({ code: 'invalid_argument', message: expect.stringMatching(message) }),
    );
    expect(() => parseOperationArgs('loadHistory', args)).toThrow(/^.{1,1100}$/);
  });

  it.each([
    [{}],
    [{ id: '', role: 'user', content: [] }],
    [{ id: 'a', role: 'user', content: Array(100).fill({ type: 'file', hash: '', mediaType: '', size: 0 }) }],
  ])('at the first wrong item of a list, however often its schema has been used: %#', (item) => {
    const schema = z.array(messageSchema);

    for (let use = 0; use < 30; use++) expect(quickParse(schema, Array(100).fill(item)).error.issues).toHaveLength(1);
  });
});
