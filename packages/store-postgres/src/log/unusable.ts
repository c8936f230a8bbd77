import { type IHoldfastError, loadFailureError, type TSessionLoadFailure } from '@holdfast/interface/session';
import type { ILogGap } from '@holdfast/interface/store';

const failures = new WeakMap<object, TSessionLoadFailure>();

/** The public error for a session that cannot be used, which `asOutcome` can turn back into an outcome. */
export function unusable(sessionId: string, failure: TSessionLoadFailure): IHoldfastError {
  const error = loadFailureError(sessionId, failure);
  failures.set(error, failure);
  return error;
}

export function damaged(sessionId: string, gap: ILogGap): IHoldfastError {
  return unusable(sessionId, { status: 'corrupt', ...gap });
}

export function asOutcome(error: unknown): TSessionLoadFailure {
  const failure = error instanceof Error && failures.get(error);
  if (!failure) throw error;
  return failure;
}
