import fc from 'fast-check';
import type { Draw } from './draw.js';

/** Names that every object has, or that JSON and promises treat specially. */
export const HOSTILE_KEYS = [
  '__proto__',
  'constructor',
  'prototype',
  'toString',
  'valueOf',
  'toJSON',
  'then',
  'length',
];

const TEXTS = [
  ...HOSTILE_KEYS,
  ...[
    '',
    ' ',
    '\n',
    '\r\n',
    '\0',
    '\ud800',
    '\udc00',
    '\ufeff',
    '\u2028',
    '\u001b[2J',
    '😀',
    'İ',
    '%',
    '%ff',
    '..',
    '/',
  ],
  ...['"', '\\', '-1', '1e999', '99999999999999999999', 'NaN', '{"sum":"', 'data:;base64,'],
];

/** What patterns backtrack over when it comes many times and then fails to match. */
const PUMPS = [
  'a',
  ' ',
  '\n',
  '\t ',
  '*',
  '*a',
  '**/',
  'a/',
  '../',
  '(',
  '[',
  '{',
  '"',
  '\\',
  '`',
  '0',
  '0,',
  '.',
  '-',
  ';',
];

const NUMBERS = [
  ...['0', '-0', '-1', '1', '2', '0.5', '1e-320', '2147483648', '4294967296', '8640000000000001'],
  ...['9007199254740991', '-9007199254740991', '1e21', '1e308', '-1e308', '1e999', '9'.repeat(400)],
];

const SHAPES = [
  'null',
  'true',
  'false',
  '[]',
  '{}',
  '[null]',
  '[[]]',
  '{"toString":1}',
  '{"__proto__":{"polluted":1}}',
];

/** On both sides of the limits on nesting, and past what the stack holds. */
const DEPTHS = [90, 99, 101, 120, 130, 20_000];

const REPEATS = [3, 30, 190, 3000, 40_000];

/** A piece of text many times over. */
export function pumped(draw: Draw, piece = draw.pick(PUMPS)): string {
  return piece.repeat(draw.pick(REPEATS));
}

export function hostileText(draw: Draw): string {
  return draw.either(
    () => draw.pick(TEXTS),
    () => draw.pick(TEXTS),
    () => draw.of(fc.string({ unit: 'binary' })),
    () => pumped(draw) + draw.pick(TEXTS),
  );
}

/** As JSON text, since some of them are no JavaScript number. */
export function hostileNumber(draw: Draw): string {
  return draw.pick(NUMBERS);
}

/** Any JSON text. */
export function hostileJson(draw: Draw): string {
  const nested = (open: string, close: string, depth = draw.pick(DEPTHS)): string =>
    `${open.repeat(depth)}0${close.repeat(depth)}`;

  return draw.either(
    () => draw.pick(SHAPES),
    () => hostileNumber(draw),
    () => JSON.stringify(hostileText(draw)),
    () => draw.of(fc.json({ maxDepth: 3 })),
    () => (draw.oneIn(2) ? nested('[', ']') : nested('{"a":', '}')),
  );
}
