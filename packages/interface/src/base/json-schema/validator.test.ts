import { describe, expect, it } from 'vitest';
import { validatorOf } from '../../tool/index.js';

describe('a JSON Schema', () => {
  it.each([
    [{ type: 'object', required: ['a'] }, { a: 1 }, {}],
    [{ properties: { a: { default: 1 } }, required: ['a'] }, { a: 2 }, {}],
    [{ minLength: 2 }, 'ab', 'a'],
    [{ type: 'array', minItems: 1 }, [1], []],
    [{ anyOf: [{ required: ['a'] }, { required: ['b'] }] }, { b: 1 }, { c: 1 }],
    [{ dependencies: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }],
    [{ $ref: '#/$defs/count', maximum: 5, $defs: { count: { type: 'number' } } }, 1, 9],
    [{ $ref: '#/components/name', components: { name: { type: 'string', nullable: true } } }, null, 1],
    [{ type: 'string', pattern: '^\\p{L}+$' }, 'Ünï', '1'],
    [{ type: 'string', pattern: '^a\\_b$' }, 'a_b', 'ab'],
    [{ if: { type: 'string' }, else: { minimum: 1 } }, 'a', 0],
    [{ properties: { type: { const: 'x' }, example: { type: 'number' } } }, { type: 'x' }, { example: 'one' }],
    [{ type: 'string', format: 'email' }, 'a@example.com', 'a'],
    [{ type: 'string', format: 'uri' }, 'https://example.com/東京', 'example'],
  ])('%j takes %j and refuses %j', (schema, good, bad) => {
    const validator = validatorOf(schema, 'schema');

    expect(validator.parse(good)).toBe(good);
    expect(validator.safeParse(bad).success).toBe(false);
  });

  it.each([
    [{ items: { type: 'sheep' } }, /"sheep" is not a type/],
    [{ items: { $ref: '#/none' } }, /leads nowhere/],
    [{ items: { pattern: '(?P<python>a)' } }, /syntax of JavaScript/],
  ])('%j is refused, unless what cannot be read is to be skipped', (schema, problem) => {
    expect(() => validatorOf(schema, 'schema')).toThrow(problem);
    expect(validatorOf(schema, 'schema', 'skip').parse(['b'])).toEqual(['b']);
  });

  it('refuses every value if it refers to itself without end', () => {
    expect(validatorOf({ $ref: '#' }, 'schema').safeParse(1).success).toBe(false);
  });
});
