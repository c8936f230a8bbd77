import { z } from 'zod';

/** What the server measures of itself, at rest and after a collection. Sizes are in bytes. */
export const readingSchema = z.object({
  /** The JavaScript heap, and the buffers that it holds. */
  heap: z.number(),
  rss: z.number(),
  /** Open file descriptors, sockets included. */
  handles: z.number(),
  timers: z.number(),
});

/** What the server measures of itself. */
export interface IReading extends z.infer<typeof readingSchema> {}

const MEBIBYTE = 1024 * 1024;

/** How much each figure may grow. Compiled code and the gateway's bounded memory of requests are within this. */
const ALLOWANCES: IReading = { heap: 2 * MEBIBYTE, rss: 32 * MEBIBYTE, handles: 0, timers: 0 };

/** How one figure changed. */
export interface IGrowth {
  name: keyof IReading;
  before: number;
  after: number;
  isTooMuch: boolean;
}

/** Compares the lowest reading of the second quarter with that of the last. The first quarter is warm-up. */
export function measureGrowth(readings: readonly IReading[]): IGrowth[] {
  const quarter = Math.floor(readings.length / 4);

  return readingSchema.keyof().options.map((name) => {
    const values = readings.map((reading) => reading[name]);
    const before = Math.min(...values.slice(quarter, 2 * quarter));
    const after = Math.min(...values.slice(-quarter));
    return { name, before, after, isTooMuch: after - before > ALLOWANCES[name] };
  });
}

/** One figure, with its unit. */
export function formatFigure(name: keyof IReading, value: number): string {
  return name === 'heap' || name === 'rss' ? `${(value / MEBIBYTE).toFixed(2)} MiB` : String(value);
}
