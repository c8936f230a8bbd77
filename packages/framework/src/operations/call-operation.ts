import type { IAccessPolicy, IFeed } from '@holdfast/interface/host';
import { assertCan, assertMayCall, parseOperationArgs } from '@holdfast/interface/host';
import type { ISessionState } from '@holdfast/interface/log';
import type { ICaller, ICallOptions, TOperationName, TOperationResult } from '@holdfast/interface/session';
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

function askApp(
  policy: IAccessPolicy,
  caller: ICaller,
  operation: TOperationName,
  args: Record<string, unknown>,
  state: ISessionState,
): Promise<void> | undefined {
  const prompt = state.ledger.prompts.find(({ promptId }) => promptId === args.promptId);
  // An answer to a prompt that is not open can only be refused, or recognised as a retry.
  return 'promptId' in args && !prompt
    ? undefined
    : assertCan(policy, { caller, operation, args, header: state.header, prompt });
}

/** The way in for every call, from a link or from a context: validates it, and has it answered or carried out. */
export async function callOperation<TName extends TOperationName>(
  { environment, feed, dispatcher, onFork }: ICallTarget,
  name: TName,
  rawArgs: unknown,
  options: IRequester & ICallOptions,
): Promise<TOperationResult<TName>> {
  const args = parseOperationArgs(name, rawArgs);

  const { caller } = options;
  const query = QUERIES[name];

  if (caller) {
    // A change is checked again in its turn, against the state that it is decided from.
    const state = dispatcher?.state ?? feed.state;
    if (query) assertMayCall(caller, name, args, state);

    const asking = askApp(environment.access, caller, name, args, state);
    if (asking) await asking;
  }
  if (query) {
    return query(args, {
      environment,
      store: environment.store,
      state: feed.state,
      caller,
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
