import type { IModelFailure } from '@holdfast/interface/model';
import type { IErrorFacts } from './error-facts.js';

const NUMBER = /^\d{1,15}(\.\d+)?$/;
const HTTP_DATE = /^[A-Z][a-z]+, .* GMT$/;

/** Google's `"retryDelay": "34s"`, and OpenAI's "Please try again in 1m2.5s". */
const WAIT_IN_TEXT = /(?:"retryDelay":\s*"|(?:try again|retry) in )((?:\d{1,9}(?:\.\d+)?(?:ms|s|m|h))+)/i;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function durationMs(duration: string): number {
  const pieces = [...duration.toLowerCase().matchAll(/([\d.]+)([a-z]+)/g)];
  return pieces.reduce((total, [, amount, unit = '']) => total + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
}

/** The wait that a server asked for. A date stays a date, because the session has the clock. */
export function readWait({ headers, text }: IErrorFacts): Pick<IModelFailure, 'retryAfterMs' | 'retryAt'> {
  const milliseconds = headers['retry-after-ms'] ?? '';
  if (NUMBER.test(milliseconds)) return { retryAfterMs: Math.ceil(Number(milliseconds)) };

  const retryAfter = headers['retry-after'] ?? '';
  if (NUMBER.test(retryAfter)) return { retryAfterMs: Math.round(Number(retryAfter) * 1000) };

  const retryAt = HTTP_DATE.test(retryAfter) ? Date.parse(retryAfter) : Number.NaN;
  if (!Number.isNaN(retryAt)) return { retryAt };

  const duration = WAIT_IN_TEXT.exec(text)?.[1];
  return duration ? { retryAfterMs: Math.round(durationMs(duration)) } : {};
}
