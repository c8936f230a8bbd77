import { createError, type IHoldfastError, isHoldfastError, messageOf, type TErrorCode } from '../../base/errors.js';

/** Why a binding may refuse to take up a session. */
export const SESSION_CHANGE_REFUSAL_CODES = [
  'unknown_session',
  'unreadable',
  'has_writer',
  'in_progress',
  'limit',
  'stopping',
  'failed',
] as const;

/** Why a binding refused to take up a session. */
export type TSessionChangeRefusalCode = (typeof SESSION_CHANGE_REFUSAL_CODES)[number];

/** The error of a refused bind or switch. Its `code` is that of the cause, and `details.refusal` sorts it. */
export interface ISessionChangeRefusal extends IHoldfastError {
  readonly details: { refusal: TSessionChangeRefusalCode; sessionId: string };
}

const REFUSAL_FOR: Partial<Record<TErrorCode, TSessionChangeRefusalCode>> = {
  session_not_found: 'unknown_session',
  session_corrupt: 'unreadable',
  session_unsupported: 'unreadable',
  session_locked: 'has_writer',
  session_suspended: 'stopping',
};

/** Whether an error is a refused bind or switch and, if codes are given, has one of them. */
export function isSessionChangeRefusal(
  error: unknown,
  ...codes: TSessionChangeRefusalCode[]
): error is ISessionChangeRefusal {
  const wanted = codes.length > 0 ? codes : SESSION_CHANGE_REFUSAL_CODES;
  return isHoldfastError(error) && wanted.some((code) => code === error.details?.refusal);
}

/** A refusal that the binder itself decides on. */
export function refuse(
  sessionId: string,
  refusal: TSessionChangeRefusalCode,
  code: TErrorCode,
  why: string,
): IHoldfastError {
  return createError(code, `Session "${sessionId}" was not taken up: ${why}`, { details: { refusal, sessionId } });
}

/** The refusal for what a host threw. */
export function refusalFrom(sessionId: string, cause: unknown): IHoldfastError {
  if (!isHoldfastError(cause)) {
    const message = `Session "${sessionId}" could not be opened: ${messageOf(cause)}`;
    return createError('internal', message, { details: { refusal: 'failed', sessionId }, cause });
  }

  const refusal = cause.details?.reason === 'encrypted' ? 'unreadable' : (REFUSAL_FOR[cause.code] ?? 'failed');
  return createError(cause.code, cause.message, { details: { ...cause.details, refusal, sessionId }, cause });
}
