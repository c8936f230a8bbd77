import type { IFeed } from '@holdfast/interface/host';
import { accessNeeded, assertCallerHas, parseOperationArgs } from '@holdfast/interface/host';
import type { ICallOptions, TOperationName, TOperationResult } from '@holdfast/interface/session';
import { createError } from '@holdfast/interface/session';
import type { IRequester } from '../kernel/session-runtime.js';
import type { Dispatcher } from './dispatcher.js';
import { QUERIES } from './implementations.js';
import type { IQueryScope } from './operation.js';

/** The session that a call is made on. One that is only observed has no `dispatcher`. */
export interface ICallTarget extends Pick<IQueryScope, 'environment' | 'onFork'> {
  feed: IFeed;
  dispatcher?: Dispatcher;
}

/** The way in for every call, from a link or from a context: validates it, and has it answered or carried out. */
export async function callOperation<TName extends TOperationName>(
  { environment, feed, dispatcher, onFork }: ICallTarget,
  name: TName,
  rawArgs: unknown,
  options: IRequester & ICallOptions,
): Promise<TOperationResult<TName>> {
  const args = parseOperationArgs(name, rawArgs);

  const query = QUERIES[name];
  if (query) {
    assertCallerHas(options.caller, accessNeeded(name, args, feed.state), `use ${name}`);
    return query(args, {
      environment,
      store: environment.store,
      state: feed.state,
      requestId: options.requestId,
      onFork,
    });
  }

  if (dispatcher) return dispatcher.run(name, args, options);
  throw createError(
    'forbidden',
    `Session "${feed.state.header.sessionId}" is open only to observe. Open it to drive to use ${name}.`,
  );
}
