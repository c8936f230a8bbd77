import { ERASED, LEAST_ERASED_LENGTH } from '../../session/ports/erasure.js';

/** How often a text may have been put into JSON, as when a tool's result quotes a file that quotes a request. */
const MAX_ESCAPES = 3;

/** Where `truncateMiddle`, a shell's output, a long line or a call's broken arguments are cut, which may be inside a text. */
const GAP =
  /\n\[\d+ characters left out[^\n]{0,5000}\]\n| \[line cut at \d+ characters\]|$(?<=They began: .{0,1000})/gs;

/** What `previewOf` ends with. People write it too, so more of a text must come before it, and a preview is never long. */
const ELLIPSIS = { mark: /…/g, least: 12, most: 1000 };

type TRange = [start: number, end: number];

const asJson = (text: string): string => JSON.stringify(text).slice(1, -1);

function asAsciiJson(text: string): string {
  return asJson(text).replace(/[^\0-\x7e]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The ways in which a text comes to be written as it passes through tools, JSON and addresses. */
function spellingsOf(text: string): string[] {
  const plain = [text, text.normalize('NFC'), text.normalize('NFD')].flatMap((each) => [
    each,
    each.replace(/\s+/g, ' '),
    each.replace(/\r?\n/g, '\r\n'),
  ]);
  const spellings = [...plain, ...plain.map((each) => encodeURIComponent(each.toWellFormed()))];

  let escaped = [...plain.map(asJson), ...plain.map(asAsciiJson)];
  for (let depth = 0; depth < MAX_ESCAPES; depth++) {
    spellings.push(...escaped);
    escaped = escaped.map(asJson);
  }
  return spellings;
}

/** Damage at one spot leaves one of these whole. Neither is shorter than a text that can be erased. */
function halvesOf(text: string): string[] {
  const length = Math.max(LEAST_ERASED_LENGTH, Math.floor(text.length / 2));
  return [text.slice(0, length), text.slice(-length)];
}

/** Sorts ranges, and makes one of those that overlap. */
function merged(ranges: TRange[]): TRange[] {
  const result: TRange[] = [];

  for (const [start, end] of ranges.sort((first, second) => first[0] - second[0])) {
    const last = result.at(-1);
    if (last && start < last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

/** The length of the longest end of a text that another starts with, if it has at least so many characters. */
function overlapOf(before: string, after: string, least = LEAST_ERASED_LENGTH): number {
  const anchor = after.slice(0, least);

  for (let at = before.indexOf(anchor); at !== -1; at = before.indexOf(anchor, at + 1)) {
    if (after.startsWith(before.slice(at))) return before.length - at;
  }
  return 0;
}

/** Finds some texts in other texts, and takes them out. */
export class TextEraser {
  readonly #spellings: string[];

  constructor(texts: readonly string[]) {
    this.#spellings = [...new Set(texts.flatMap(spellingsOf))];
  }

  /** Whether a text holds any of them. */
  holds(text: string): boolean {
    return this.#spellings.some((spelling) => text.includes(spelling)) || this.#findCut(text).length > 0;
  }

  /** Whether JSON text that may be damaged holds half of any of them. Other text that only resembles one can too. */
  holdsHalf(json: string): boolean {
    return this.#spellings.some((spelling) => halvesOf(asJson(spelling)).some((half) => json.includes(half)));
  }

  /** Whether a piece of a log, as JSON text that may stop anywhere, holds any of them or the start of one. */
  mayHold(json: string): boolean {
    return (
      this.holds(json) ||
      this.#spellings.some(
        (spelling) =>
          json.includes(asJson(spelling)) || overlapOf(json.trimEnd().slice(-spelling.length), spelling) > 0,
      )
    );
  }

  erase(text: string): string {
    return this.eraseAcross([text])[0] ?? text;
  }

  /** Erases from pieces that are read as one text, such as a process's output. The mark goes where a match starts. */
  eraseAcross(pieces: readonly string[]): string[] {
    const whole = pieces.join('');
    const ranges = merged([...this.#findWhole(whole), ...this.#findCut(whole)]);
    let next = 0;
    let pieceEnd = 0;

    return pieces.map((piece) => {
      let position = pieceEnd;
      let result = '';
      pieceEnd += piece.length;

      for (let range = ranges[next]; range && range[0] < pieceEnd; range = ranges[++next]) {
        if (range[0] >= position) result += whole.slice(position, range[0]) + ERASED;
        position = Math.min(range[1], pieceEnd);
        if (range[1] > pieceEnd) break;
      }
      return result + whole.slice(position, pieceEnd);
    });
  }

  #findWhole(text: string): TRange[] {
    const ranges: TRange[] = [];

    for (const spelling of this.#spellings) {
      for (let at = text.indexOf(spelling); at !== -1; at = text.indexOf(spelling, at + spelling.length)) {
        ranges.push([at, at + spelling.length]);
      }
    }
    return ranges;
  }

  /** What is left of a text on either side of a cut. */
  #findCut(text: string): TRange[] {
    const endingAt = (end: number, spelling: string, most: number, least?: number): TRange => [
      end - overlapOf(text.slice(Math.max(0, end - Math.min(most, spelling.length)), end), spelling, least),
      end,
    ];

    const aroundGaps = [...text.matchAll(GAP)].flatMap(({ 0: mark, index }) => {
      const end = index + mark.length;
      return this.#spellings.flatMap((spelling): TRange[] => [
        endingAt(index, spelling, Infinity),
        [end, end + overlapOf(spelling, text.slice(end, end + spelling.length))],
      ]);
    });

    const inPreviews = [...text.matchAll(ELLIPSIS.mark)].flatMap(({ index }) =>
      this.#spellings.map((spelling) => {
        const least = Math.max(LEAST_ERASED_LENGTH, Math.min(ELLIPSIS.least, Math.ceil(spelling.length / 2)));
        return endingAt(index, spelling, ELLIPSIS.most, least);
      }),
    );
    return [...aroundGaps, ...inPreviews].filter(([from, to]) => to - from >= LEAST_ERASED_LENGTH);
  }
}
