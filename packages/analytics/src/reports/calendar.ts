import type { IReportOptions } from '@holdfast/interface/analytics';
import { parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';

/** No day is this long, even where the clocks go back. */
const THREE_DAYS_MS = 3 * 86_400_000;

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone }));
  } catch {
    return false;
  }
}

const day = z.iso.date('must be a day such as 2026-01-31').optional();
const optionsSchema = z
  .strictObject({
    timeZone: z.string().refine(isTimeZone, 'must be a time zone such as Asia/Tokyo').default('UTC'),
    since: day,
    until: day,
  })
  .refine(({ since, until }) => !since || !until || since <= until, 'since must not be after until');

/** The days of one time zone, and which of them a report covers. */
export class Calendar {
  readonly timeZone: string;
  readonly #options: IReportOptions;
  readonly #format: Intl.DateTimeFormat;
  /** Formatting is slow, and nearly every entry falls on the day of the one before. */
  #known = { day: '', from: 0, to: 0 };

  constructor(options: IReportOptions) {
    const { timeZone, ...range } = parseArgument(optionsSchema, options, 'report options');
    this.timeZone = timeZone;
    this.#options = range;
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: '2-digit', day: '2-digit' });
  }

  covers(day: string): boolean {
    const { since = day, until = day } = this.#options;
    return since <= day && day <= until;
  }

  dayOf(time: number): string {
    if (time < this.#known.from || time >= this.#known.to) {
      this.#known = { day: this.#nameOf(time), from: time, to: this.#nextMidnight(time) };
    }
    return this.#known.day;
  }

  /** Cuts a stretch of time at each midnight. */
  *split(from: number, to: number): Iterable<{ day: string; ms: number }> {
    let start = from;

    while (start < to) {
      const day = this.dayOf(start);
      const end = Math.min(to, this.#known.to);
      yield { day, ms: end - start };
      start = end;
    }
  }

  #nameOf(time: number): string {
    const parts = Object.fromEntries(this.#format.formatToParts(time).map(({ type, value }) => [type, value]));
    return `${parts.year}-${parts.month}-${parts.day}`;
  }

  #nextMidnight(time: number): number {
    const today = this.#nameOf(time);
    let before = Math.floor(time);
    let after = before + THREE_DAYS_MS;

    while (after - before > 1) {
      const middle = Math.floor((before + after) / 2);
      if (this.#nameOf(middle) === today) before = middle;
      else after = middle;
    }
    return after;
  }
}
