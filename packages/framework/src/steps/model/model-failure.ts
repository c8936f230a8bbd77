import { type IEffectiveSettings, settingsOf, type TEntryDraft } from '@holdfast/interface/log';
import type { IModelError, IModelRequest } from '@holdfast/interface/model';
import { createError, toErrorData } from '@holdfast/interface/session';
import type { IEnvironment } from '../../kernel/environment.js';
import type { ITurnWork } from '../../kernel/turn-work.js';
import { hasFiles } from './request-files.js';
import { contextTooLarge, mayCompactAfterOverflow } from './when-to-compact.js';

/** A back-off is shortened by up to this share, so that sessions which failed together do not retry together. */
const JITTER = 0.25;

/** When to try again after `failures` earlier ones. Throws the error that ends the tries if there is to be none. */
export function retryTime(
  error: IModelError,
  failures: number,
  { maxRetries, retryDelayMs, maxRetryDelayMs }: IEffectiveSettings,
  { clock, random }: IEnvironment,
): number {
  const { retryable, retryAfterMs, retryAt } = error.details;
  if (!retryable || failures >= maxRetries) throw error;

  const now = clock.now();
  const asked = retryAfterMs === undefined ? retryAt : now + retryAfterMs;
  if (asked === undefined) {
    return now + Math.round(Math.min(retryDelayMs * 2 ** failures, maxRetryDelayMs) * (1 - JITTER * random()));
  }
  if (asked - now <= maxRetryDelayMs) return Math.max(now, asked);

  const resetTime = new Date(asked).toJSON() ?? 'a far-off time';
  const message = `${error.message} The provider asks for no more requests until ${resetTime}. Try again then.`;
  throw createError('model_failed', message, { details: { ...error.details, retryAt: asked }, cause: error });
}

/** What to store after a failed model call. Throws if the failure ends the turn. */
export function afterModelFailure(work: ITurnWork, request: IModelRequest, error: IModelError): TEntryDraft[] {
  const { turn, turnId } = work;
  const { journal, environment } = work.runtime;
  const retry = (retryAt: number): TEntryDraft => ({
    type: 'retry',
    turnId,
    attempt: turn.attempt + 1,
    retryAt,
    error: toErrorData(error),
  });

  if (error.details.fileRejected && !turn.hasDroppedFiles && hasFiles(request)) {
    const message = `The provider refused a file, so all the files so far are left out: ${error.message}`;
    return [
      { type: 'files_dropped', turnId },
      { type: 'warning', turnId, code: 'file_left_out', message },
      retry(environment.clock.now()),
    ];
  }

  const state = journal.head;
  const now = environment.clock.now();

  if (error.details.contextOverflow) {
    if (!mayCompactAfterOverflow(state, turn)) throw contextTooLarge(state, error);

    const compaction = state.ledger.compaction ?? { compactionId: environment.createId() };
    return [retry(now), { type: 'compact_start', ...compaction, reason: 'overflow', turnId }];
  }

  try {
    return [retry(retryTime(error, turn.failures, settingsOf(state), environment))];
  } catch (spent) {
    const { fallbackModel } = state.ledger.setup;
    if (!error.details.retryable || !fallbackModel || turn.usesFallback) throw spent;
    return [retry(now), { type: 'model_fallback', turnId, modelId: fallbackModel.id }];
  }
}
