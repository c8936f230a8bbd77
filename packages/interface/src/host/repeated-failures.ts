import type { IClock } from '../base/clock.js';
import { messageOf } from '../base/errors.js';
import type { TReportError } from '../session/link/listeners.js';

const FIRST_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 3_600_000;
const REMEMBERED_FAILURES = 1000;

/** Gets a failure that will be tried again, and so may come again. */
export type TReportRepeated = (error: unknown, sessionId?: string) => void;

/**
 * Reports a failure at once, and the same one again only after a pause that doubles from a minute to an hour. Failures
 * that differ only in their session or their numbers count as the same.
 */
export function limitRepeats(report: TReportError, clock: Pick<IClock, 'now'>): TReportRepeated {
  const pauses = new Map<string, { until: number; lengthMs: number }>();

  return (error, sessionId) => {
    const message = sessionId === undefined ? messageOf(error) : messageOf(error).replaceAll(sessionId, '');
    const key = message.replace(/[\da-f-]{8,}|\d+/g, '');
    const now = clock.now();
    const last = pauses.get(key);
    if (last && now < last.until) return;

    const hasGoneOn = last !== undefined && now < last.until + last.lengthMs;
    const lengthMs = hasGoneOn ? Math.min(last.lengthMs * 2, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
    if (pauses.size >= REMEMBERED_FAILURES) pauses.clear();
    pauses.set(key, { until: now + lengthMs, lengthMs });
    report(error);
  };
}
