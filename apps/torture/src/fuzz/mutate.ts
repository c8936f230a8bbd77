import fc from 'fast-check';
import type { Draw } from './draw.js';
import { HOSTILE_KEYS, hostileJson, hostileNumber, hostileText, pumped } from './hostile.js';

const MAX_TEXT_LENGTH = 200_000;

/** One value in a JSON document, named by what holds it. */
interface IPlace {
  holder: object;
  key: string;
  value: unknown;
}

function placesIn(holder: unknown): IPlace[] {
  if (typeof holder !== 'object' || holder === null) return [];
  return Object.entries(holder).flatMap(([key, value]) => [{ holder, key, value }, ...placesIn(value)]);
}

/** Unlike an assignment, this makes `__proto__` an ordinary key. */
function put(holder: object, key: string, value: unknown): void {
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

/** Drops, repeats or moves one item. */
export function rearrange<TItem>(draw: Draw, items: readonly TItem[]): TItem[] {
  const from = draw.below(items.length);
  const item = items.slice(from, from + 1);
  const rest = items.toSpliced(from, 1);

  return draw.either(
    () => rest,
    () => items.toSpliced(draw.below(items.length + 1), 0, ...item),
    () => rest.toSpliced(draw.below(items.length), 0, ...item),
  );
}

/** Cuts, repeats or adds to a text. `tokens` are pieces of its language. */
export function mutateText(draw: Draw, original: string, tokens: readonly string[] = []): string {
  const token = (): string => (tokens.length === 0 || draw.oneIn(4) ? hostileText(draw) : draw.pick(tokens));

  return draw.repeatedly(original, (text) => {
    const start = draw.below(text.length + 1);
    const piece = text.slice(start, start + draw.below(8));
    const replacement = draw.either(
      () => '',
      token,
      () => token() + piece,
      () => token() + piece,
      () => pumped(draw, draw.oneIn(2) ? piece : token().slice(0, 20)),
    );

    return (text.slice(0, start) + replacement + text.slice(start + piece.length)).slice(0, MAX_TEXT_LENGTH);
  });
}

/** Changes bytes with no regard for what they mean, or replaces them all. */
export function mutateBytes(draw: Draw, original: Uint8Array | string): Buffer {
  if (draw.oneIn(10)) return Buffer.from(draw.oneIn(2) ? draw.of(fc.uint8Array()) : hostileJson(draw));

  return draw.repeatedly(Buffer.from(original), (bytes) => {
    const start = draw.below(bytes.length + 1);
    const splice = (length: number, added: Uint8Array | string): Buffer<ArrayBuffer> =>
      Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(start + length)]);

    return draw.either(
      () => splice(1, Uint8Array.of((bytes[start] ?? 0) ^ (1 << draw.below(8)))),
      () => splice(draw.below(200), ''),
      () => splice(bytes.length, ''),
      () => splice(0, bytes.subarray(draw.below(bytes.length)).subarray(0, 200)),
      () => splice(draw.below(4), draw.of(fc.uint8Array())),
      () => splice(0, hostileText(draw)),
    );
  });
}

/** Changes the structure of a value, and gives it as JSON text, which can hold what `JSON.stringify` cannot write. */
export function mutateJson(draw: Draw, original: unknown): string {
  const root = { document: structuredClone(original) };
  const texts: string[] = [];
  const verbatim = (text: string): string => `<verbatim ${texts.push(text) - 1}>`;

  function ofSameType({ value }: IPlace, places: readonly IPlace[]): unknown {
    if (draw.oneIn(3))
      return structuredClone(draw.pick(places.filter((other) => typeof other.value === typeof value)).value);
    if (typeof value === 'number') return draw.oneIn(4) ? value + draw.pick([-1, 1]) : verbatim(hostileNumber(draw));
    if (typeof value === 'string') return draw.oneIn(2) ? hostileText(draw) : mutateText(draw, value);
    if (typeof value === 'boolean') return !value;
    if (Array.isArray(value)) return rearrange(draw, structuredClone(value));

    return { ...Object(value), [draw.pick(HOSTILE_KEYS)]: verbatim(hostileJson(draw)) };
  }

  draw.repeatedly(root, () => {
    const places = placesIn(root);
    const place = draw.pick(places);
    const { holder, key } = place;

    draw.either<unknown>(
      () => put(holder, key, ofSameType(place, places)),
      () => put(holder, key, ofSameType(place, places)),
      () => put(holder, key, verbatim(hostileJson(draw))),
      () => (holder === root ? put(root, key, null) : Reflect.deleteProperty(holder, key)),
    );
    return root;
  });

  return JSON.stringify(root.document).replace(/"<verbatim (\d+)>"/g, (marker, index) => texts[index] ?? marker);
}

/** Changes a JSON document, mostly in its structure and otherwise in its bytes. */
export function mutateDocument(draw: Draw, value: unknown): Buffer {
  return draw.oneIn(4) ? mutateBytes(draw, JSON.stringify(value)) : Buffer.from(mutateJson(draw, value));
}

/** Changes a file of JSON lines. `toLine` gives the line for a value's JSON, without its newline. */
export function mutateLines(draw: Draw, values: readonly unknown[], toLine = (json: string) => json): Buffer {
  const lines = values.map((value) => toLine(JSON.stringify(value)));
  const join = (all: readonly string[]): Buffer => Buffer.from(`${all.join('\n')}\n`);
  if (draw.oneIn(5)) return mutateBytes(draw, join(lines));

  const changed = draw.repeatedly(lines, (before) => {
    const index = draw.below(values.length);
    return draw.oneIn(8)
      ? rearrange(draw, before)
      : before.toSpliced(index, 1, toLine(mutateJson(draw, values[index])));
  });
  return join(changed);
}

/** Cuts bytes into pieces, as a pipe or a network does. */
export function inPieces(draw: Draw, bytes: Buffer): Buffer[] {
  const cuts = draw.of(fc.array(fc.nat(bytes.length), { maxLength: 4 })).sort((first, second) => first - second);
  return [0, ...cuts].map((start, index) => bytes.subarray(start, cuts[index]));
}
