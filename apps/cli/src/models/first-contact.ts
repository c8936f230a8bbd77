import { createModelError, type IModel, isModelError, type TModelStreamPart } from '@holdfast/interface/model';
import { hasCauseCode } from '../program/system-error.js';

/** The codes of a connection that was made and then broke. */
const DROPPED_CODES = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

/** Knows whether a server has ever been reached. */
export interface IFirstContact {
  /** For the provider's client. */
  fetch: typeof fetch;
  /** The same model, without retries for as long as its server has never been reached. */
  failFast(model: IModel): IModel;
}

/** A server that was there may come back, but one that never was is most likely a wrong address. */
export function watchFirstContact(baseFetch: typeof fetch): IFirstContact {
  let wasReached = false;

  return {
    async fetch(input, init): Promise<Response> {
      try {
        const response = await baseFetch(input, init);
        wasReached = true;
        return response;
      } catch (error) {
        wasReached ||= hasCauseCode(error, ...DROPPED_CODES);
        throw error;
      }
    },

    failFast: (model) => ({
      ...model,
      async *stream(request, signal): AsyncGenerator<TModelStreamPart> {
        try {
          yield* model.stream(request, signal);
        } catch (error) {
          if (wasReached || !isModelError(error)) throw error;
          throw createModelError(error.message, { ...error.details, retryable: false }, error);
        }
      },
    }),
  };
}
