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
    [{ format: 'url' }, 'http://localhost:3000', 'example'],
    [{ type: 'string', format: '__proto__' }, 'a', 1],
    [{ pattern: '^{\\p{L}{2}}$' }, '{ab}', '{abc}'],
    [{ type: 'string', maxLength: null, enum: null }, 'a', 1],
    [{ type: 'object', properties: [] }, {}, 1],
    [{ const: null }, null, 1],
    [{ properties: { a: { type: 'string' } }, additionalProperties: false }, { a: undefined, b: undefined }, { b: 1 }],
    [{ required: ['a'] }, { a: null }, { a: undefined }],
    [
      { dependencies: { type: { $ref: '#/$defs/b' } }, $defs: { b: { required: ['b'] } } },
      { type: 1, b: 1 },
      { type: 1 },
    ],
    [{ dependencies: { a: { properties: { a: { pattern: '^\\_$' } } } } }, { a: '_' }, { a: 'a' }],
    [{ items: { id: 'List', items: { $ref: '#/$defs/n' } }, $defs: { n: { type: 'number' } } }, [[1]], [['a']]],
    [{ items: { $ref: 'n' }, $defs: { n: { $id: 'n', type: 'number' } } }, [1], ['a']],
    [{ items: { $ref: '#n' }, definitions: { n: { id: '#n', type: 'number' } } }, [1], ['a']],
    [{ required: ['constructor', '__proto__'] }, JSON.parse('{"constructor":1,"__proto__":1}'), {}],
    [JSON.parse('{"properties":{"__proto__":{"type":"string"}}}'), {}, JSON.parse('{"__proto__":1}')],
  ])('%j takes %j and refuses %j', (schema, good, bad) => {
    const validator = validatorOf(schema, 'schema');

    expect(validator.parse(good)).toBe(good);
    expect(validator.safeParse(bad).success).toBe(false);
  });

  it.each([
    [{ items: { type: 'sheep' } }, /"sheep" is not a type/],
    [{ items: { $ref: '#/none' } }, /leads nowhere/],
    [{ items: { pattern: '(?P<python>a)' } }, /syntax of JavaScript/],
    [{ items: { pattern: '^a{,2}$' } }, /syntax of JavaScript/],
    [{ items: { $ref: 'https://example.invalid/schema.json' } }, /leads nowhere/],
    [{ items: { $dynamicRef: '#node' } }, /"\$dynamicRef" is not supported/],
    [{ items: { enum: 'a' } }, /"enum" must be a list/],
    [{ items: { required: 'a' } }, /"required" must be a list of names/],
    [{ items: { properties: { a: 'string' } } }, /"properties" must be an object of schemas/],
    [{ items: { anyOf: { type: 'string' } } }, /"anyOf" must be a list of schemas/],
    [{ items: 'string' }, /"items" must be a schema/],
    [{ not: { maxItems: 'few' } }, /"maxItems" must be a number/],
  ])('%j is refused, unless what cannot be read is to be skipped', (schema, problem) => {
    expect(() => validatorOf(schema, 'schema')).toThrow(problem);
    expect(validatorOf(schema, 'schema', { skipUnreadable: true, skipFormats: true }).parse(['b'])).toEqual(['b']);
  });

  it.each([
    [{ additionalProperties: false }, { 'a/b~': 1 }, ['a/b~: Not allowed']],
    [{ maxProperties: 0 }, { a: 1 }, [': Instance has more than 0 properties']],
    [{ oneOf: [{ type: 'number' }, { minimum: 0 }, { type: 'string' }] }, 1, [expect.stringContaining('(2 matches)')]],
    [
      { anyOf: [{ required: ['a'] }, { required: ['b'] }] },
      {},
      ['any subschemas', '"a"', '"b"'].map((part) => expect.stringContaining(part)),
    ],
  ])('%j says what is wrong with %j', (schema, value, expected) => {
    const { issues } = validatorOf(schema, 'schema').safeParse(value).error;
    expect(issues.map(({ path, message }) => `${path.join('.')}: ${message}`)).toEqual(expected);
  });

  it('still knows the properties beside one that it skips', () => {
    const schema = { properties: { a: 'string', b: { type: 'number' } }, additionalProperties: false };
    const validator = validatorOf(schema, 'schema', { skipUnreadable: true, skipFormats: true });

    expect([{ a: 1, b: 1 }, { b: 'b' }].map((value) => validator.safeParse(value).success)).toEqual([true, false]);
  });

  it('is left as it was given', () => {
    const schema = { id: 'a', 'x-note': 1, dependencies: { a: ['b'] }, items: { format: 'uri', maxLength: null } };
    const before = structuredClone(schema);

    validatorOf(schema, 'schema').parse([]);
    expect([schema, Reflect.ownKeys(schema)]).toEqual([before, Object.keys(before)]);
  });

  it('gives up on a value whose check doubles at each level, and not on one that is only large', () => {
    const list = { items: { $ref: '#' } };
    const validator = validatorOf({ anyOf: [list, { ...list, minItems: 0 }] }, 'schema');

    expect(validator.safeParse(JSON.parse('['.repeat(60) + ']'.repeat(60))).error.message).toContain('too many steps');
    expect(validator.safeParse(Array(30_000).fill(1)).success).toBe(true);
  });

  it('checks a deep tree of tagged alternatives, wherever the tag stands', () => {
    const operators = ['+', '-', '*', '/', '%', '^'];
    const operation = (op) => ({
      type: 'object',
      properties: { left: { $ref: '#' }, op: { const: op }, right: { $ref: '#' } },
    });
    const validator = validatorOf({ anyOf: [...operators.map(operation), { type: 'number' }] }, 'schema');
    const tree = (depth, leaf) => (depth === 0 ? leaf : { left: tree(depth - 1, leaf), op: '^', right: 1 });

    expect(validator.safeParse(tree(40, 1)).success).toBe(true);
    expect(validator.safeParse(tree(40, 'one')).error.message).not.toContain('too many steps');
  });

  it.each([2, 1000, 1001, 200_000])('finds the item that is twice in a list of %i', (length) => {
    const validator = validatorOf({ properties: { ids: { uniqueItems: true } } }, 'schema');
    const ids = Array.from({ length: length - 2 }, (_, index) => [{ index }, [index], index, `${index}`][index % 4]);
    const check = (...last) => validator.safeParse({ ids: [...ids, ...last], others: [0, 0] });

    expect(check({ a: 1, b: [2] }, { a: 1, b: ['2'] }).success).toBe(true);
    expect(check({ a: 1, b: [2] }, { b: [2], a: 1 }).error.issues).toMatchObject([
      { message: expect.stringContaining(`${length - 2} and ${length - 1}`), path: ['ids'] },
    ]);
  });

  it('refuses a fault at any depth, wherever the list of errors is cut', () => {
    const validator = validatorOf({ items: { $ref: '#' }, uniqueItems: true }, 'schema');
    const nested = (depth) => (depth === 0 ? [1, 1] : [nested(depth - 1)]);
    const depths = Array.from({ length: 120 }, (_, depth) => depth);

    expect(depths.filter((depth) => validator.safeParse(nested(depth)).success)).toEqual([]);
  });

  it('tells long texts in a long list apart by their starts and their ends', () => {
    const validator = validatorOf({ uniqueItems: true }, 'schema');
    const middle = 'x'.repeat(20_000);
    const list = [...Array(1000).keys(), `a${middle}a`, `a${middle}b`, `b${middle}a`];

    expect([list, [...list, `a${middle}b`]].map((each) => validator.safeParse(each).success)).toEqual([true, false]);
  });

  describe.each([3, 1001])('with lists of %i items', (length) => {
    const unique = { uniqueItems: true };
    const distinct = Array.from({ length }, (_, index) => index);
    const repeating = [...distinct, 0];
    const lists = (...values) => values.map((isUnique) => (isUnique ? distinct : repeating));

    it.each([
      [{ prefixItems: [unique] }, lists(true, false), lists(false, true)],
      [{ items: { anyOf: [unique, { contains: { const: 'x' } }] } }, [['x', ...repeating]], lists(false)],
      [{ not: unique }, repeating, distinct],
      [{ oneOf: [unique, { type: 'array' }] }, repeating, distinct],
      [{ if: unique, else: { maxItems: 1 } }, distinct, repeating],
      [{ contains: unique, maxContains: 1 }, lists(false, true, false), lists(true, false, true)],
      [{ ...unique, items: { not: unique } }, distinct.map((id) => (id === 1 ? repeating : [id, id])), [distinct]],
      [{ ...unique, items: unique }, distinct.map((id) => (id ? [id] : distinct)), [...distinct, repeating]],
      [{ ...unique, unevaluatedItems: { type: 'number' } }, distinct, ['x', ...distinct]],
    ])('judges each list by itself under %j', (schema, valid, invalid) => {
      const validator = validatorOf(schema, 'schema');
      expect([valid, invalid].map((value) => validator.safeParse(value).success)).toEqual([true, false]);
    });
  });

  it('refuses every value if it refers to itself without end', () => {
    expect(validatorOf({ $ref: '#' }, 'schema').safeParse(1).success).toBe(false);
  });
});
