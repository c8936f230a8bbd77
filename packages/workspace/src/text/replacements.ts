import { lineEndingAt, usualLineEnding, withLineEnding } from './lines.js';

/** New text for the characters from `start` up to `end`. */
export interface IReplacement {
  start: number;
  end: number;
  text: string;
}

/** Where a text occurs, counted as if every line ended in LF. */
export function findOccurrences(text: string, wanted: string): number[] {
  const haystack = withLineEnding(text, '\n');
  const needle = withLineEnding(wanted, '\n');
  const starts: number[] = [];

  for (let at = haystack.indexOf(needle); at !== -1; at = haystack.indexOf(needle, at + 1)) starts.push(at);
  return starts;
}

/** The part of a change that is left when what both sides start and end with is set aside. */
function narrow(oldText: string, newText: string): IReplacement {
  const before = [...oldText];
  const after = [...newText];
  const shorter = Math.min(before.length, after.length);

  let head = 0;
  while (head < shorter && before[head] === after[head]) head += 1;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;

  return {
    start: before.slice(0, head).join('').length,
    end: before.slice(0, before.length - tail).join('').length,
    text: after.slice(head, after.length - tail).join(''),
  };
}

/** Turns rising positions that count CRLF as one character into positions in the text itself. */
function createPositionFinder(text: string): (position: number) => number {
  let counted = 0;
  let actual = 0;

  return (position) => {
    for (; counted < position; counted += 1) actual += text.startsWith('\r\n', actual) ? 2 : 1;
    return actual;
  };
}

/**
 * The smallest replacements that turn each occurrence of `oldText` into `newText`. New lines end as the line that
 * they join does. An occurrence that overlaps the one before it is skipped.
 */
export function planReplacements(text: string, starts: number[], oldText: string, newText: string): IReplacement[] {
  const needle = withLineEnding(oldText, '\n');
  const change = narrow(needle, withLineEnding(newText, '\n'));
  const findPosition = createPositionFinder(text);
  const usualEnding = usualLineEnding(text);

  const replacements: IReplacement[] = [];
  let free = 0;

  for (const occurrence of starts) {
    if (occurrence < free) continue;
    free = occurrence + needle.length;

    const start = findPosition(occurrence + change.start);
    const end = findPosition(occurrence + change.end);
    const ending = change.text.includes('\n') ? lineEndingAt(text, start) : undefined;
    replacements.push({ start, end, text: withLineEnding(change.text, ending ?? usualEnding) });
  }
  return replacements;
}
