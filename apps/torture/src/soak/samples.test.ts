import { expect, it } from 'vitest';
import { measureGrowth } from './samples.js';

const MEBIBYTE = 1024 * 1024;
const FLAT = { heap: 20 * MEBIBYTE, rss: 100 * MEBIBYTE, handles: 20, timers: 1 };

function grownIn(changeAt) {
  const readings = Array.from({ length: 20 }, (_, index) => ({ ...FLAT, ...changeAt(index) }));
  return measureGrowth(readings).flatMap(({ name, isTooMuch }) => (isTooMuch ? [name] : []));
}

it('takes neither warm-up nor one high reading for growth', () => {
  expect(grownIn((index) => (index < 5 ? { heap: MEBIBYTE, handles: 3 } : {}))).toEqual([]);
  expect(grownIn((index) => (index === 19 ? { heap: 90 * MEBIBYTE, handles: 25 } : {}))).toEqual([]);
});

it('names each figure that keeps growing', () => {
  expect(grownIn((index) => ({ heap: (index * MEBIBYTE) / 4 }))).toEqual(['heap']);
  expect(grownIn((index) => ({ rss: index * 4 * MEBIBYTE }))).toEqual(['rss']);
  expect(grownIn((index) => (index > 12 ? { handles: 21, timers: 2 } : {}))).toEqual(['handles', 'timers']);
});
