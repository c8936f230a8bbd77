import { callSafely } from '@holdfast/interface/host';
import {
  type ICallOptions,
  type IClock,
  type IHoldfastError,
  type ISessionLink,
  isHoldfastError,
  parseArgument,
  systemClock,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
  type TReportError,
} from '@holdfast/interface/session';
import { z } from 'zod';
import { createRequestId } from './request-id.js';

const PAUSE_MS = 500;

/** These stop the work at once even in an outage, so whoever asked is not kept waiting. */
const NEVER_REPEATED: readonly TOperationName[] = ['abort', 'stop', 'shutdown'];

/** These keep their order. Any other call may be one that an earlier call is waiting for. */
const MESSAGES: readonly TOperationName[] = ['submit', 'inject'];

const patienceSchema = z.number().nonnegative().default(60_000);

/** How calls wait while a session's store is failing. */
export interface IOutageOptions {
  /** How long a call is repeated before it rejects: a minute unless given. */
  patienceMs?: number;
  /** Gets the failure when a link's calls begin to wait, and `undefined` when none waits any more. */
  onWait?(error: IHoldfastError | undefined): void;
}

/**
 * The same link, whose calls are repeated while the session's store is failing. Each keeps its request id, so it takes
 * effect once. One that runs out of patience rejects with `outcome_unknown` if it may still take effect.
 */
export function outlastOutages(
  link: ISessionLink,
  options: IOutageOptions & { clock?: IClock; onError?: TReportError } = {},
): ISessionLink {
  const { clock = systemClock, onError = console.error, onWait } = options;
  const patienceMs = parseArgument(patienceSchema, options.patienceMs, 'patienceMs');
  let waitingCount = 0;
  let lastMessage: Promise<unknown> = Promise.resolve();

  async function repeat<TResult>(attempt: () => Promise<TResult>, first: unknown): Promise<TResult> {
    if (!isOutage(first)) throw first;

    const deadline = clock.now() + patienceMs;
    let failure = first;
    if (waitingCount++ === 0) callSafely(onError, onWait, first);

    try {
      while (clock.now() < deadline) {
        await new Promise<void>((resolve) => clock.setTimer(resolve, PAUSE_MS));
        try {
          return await attempt();
        } catch (error) {
          if (!isOutage(error)) throw error;
          // A later refusal does not undo an earlier try that may be stored.
          if (failure.code !== 'outcome_unknown') failure = error;
        }
      }
      throw failure;
    } finally {
      if (--waitingCount === 0) callSafely(onError, onWait, undefined);
    }
  }

  function call<TName extends TOperationName>(
    name: TName,
    args: TOperationArgs<TName>,
    { requestId = createRequestId(), ...rest }: ICallOptions = {},
  ): Promise<TOperationResult<TName>> {
    const attempt = (): Promise<TOperationResult<TName>> => link.call(name, args, { ...rest, requestId });
    if (NEVER_REPEATED.includes(name)) return attempt();
    if (!MESSAGES.includes(name)) return attempt().catch((error: unknown) => repeat(attempt, error));

    // A message sets out at once unless an earlier one may be waiting, and is repeated only after those have ended.
    const earlier = Promise.allSettled([lastMessage]);
    const result = (waitingCount > 0 ? earlier.then(attempt) : attempt()).catch(async (error: unknown) => {
      await earlier;
      return repeat(attempt, error);
    });
    lastMessage = result;
    return result;
  }

  return {
    sessionId: link.sessionId,
    call,
    watch: (listener, watchOptions) => link.watch(listener, watchOptions),
    open: async (sessionId) => outlastOutages(await link.open(sessionId), options),
    close: () => link.close(),
  };
}

function isOutage(error: unknown): error is IHoldfastError {
  return isHoldfastError(error, 'outcome_unknown', 'store_failed');
}
