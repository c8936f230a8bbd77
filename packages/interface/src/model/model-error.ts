import { z } from 'zod';
import { createError, type IHoldfastError, isHoldfastError } from '../base/errors.js';

/** What went wrong with a model call, in terms that the session can act on. */
export const modelFailureSchema = z.object({
  /** Whether the same request may work later. */
  retryable: z.boolean(),
  /** The wait that the provider asked for. */
  retryAfterMs: z.number().nonnegative().optional(),
  /** When the provider asked to be called again, in milliseconds since the epoch. */
  retryAt: z.number().optional(),
  /** The request does not fit the model's window. */
  contextOverflow: z.boolean().optional(),
  /** The provider refused an image or other file in the request. */
  fileRejected: z.boolean().optional(),
  /** The HTTP status, if there was one. */
  status: z.int().optional(),
});

/** What went wrong with a model call, in terms that the session can act on. */
export interface IModelFailure extends z.infer<typeof modelFailureSchema> {}

/** The error that a model throws. Anything else that it throws counts as a failure that a retry cannot help. */
export interface IModelError extends IHoldfastError {
  readonly code: 'model_failed';
  readonly details: IModelFailure & IHoldfastError['details'];
}

/** Makes the error that a model throws. */
export function createModelError(message: string, failure: IModelFailure, cause?: unknown): IHoldfastError {
  return createError('model_failed', message, { details: { ...failure }, cause });
}

/** Whether an error is a classified model failure. */
export function isModelError(error: unknown): error is IModelError {
  return isHoldfastError(error, 'model_failed') && modelFailureSchema.safeParse(error.details).success;
}
