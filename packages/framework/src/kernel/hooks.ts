import { type IExtensionHooks, type ISessionContext, isHoldfastError } from '@holdfast/interface/session';
import type { IWorkScope, TParts } from './session-runtime.js';
import { hookError, type IOwned } from './toolkit.js';

type THook<TName extends keyof IExtensionHooks> = NonNullable<IExtensionHooks[TName]>;

/** One extension's hook, ready to be called with its context. What it throws becomes `hook_failed`. */
export type TBoundHook<TName extends keyof IExtensionHooks> = <TResult>(
  invoke: (hook: THook<TName>, context: ISessionContext) => TResult,
) => Promise<Awaited<TResult>>;

/** The hooks of one name, in order. With `only`, just that extension's. */
export function hooksOf<TName extends keyof IExtensionHooks>(
  runtime: TParts<'setup' | 'contextFor'>,
  name: TName,
  scope: Partial<IWorkScope> & { only?: string } = {},
): TBoundHook<TName>[] {
  const bind =
    ({ extension, value }: IOwned<THook<TName>>): TBoundHook<TName> =>
    async <TResult>(invoke: (hook: THook<TName>, context: ISessionContext) => TResult): Promise<Awaited<TResult>> => {
      scope.signal?.throwIfAborted();
      try {
        return await invoke(value, runtime.contextFor(extension, scope));
      } catch (cause) {
        scope.signal?.throwIfAborted();
        throw hookError(extension, name, cause);
      }
    };

  return (scope.toolkit ?? runtime.setup.toolkit)
    .hooks(name)
    .filter(({ extension }) => scope.only === undefined || extension === scope.only)
    .map(bind);
}

/** Runs a sender's hooks that guard nothing, and says whether none threw. One that does is reported, and the rest still run. */
export function notifyHooks<TName extends keyof IExtensionHooks>(
  runtime: TParts<'setup' | 'contextFor' | 'report' | 'credentials'>,
  name: TName,
  given: IWorkScope & { only?: string; withoutCredentials?: boolean },
  invoke: (hook: THook<TName>, context: ISessionContext) => unknown,
): Promise<boolean> {
  async function notifyEach(scope: IWorkScope): Promise<boolean> {
    let isSound = true;

    for (const callHook of hooksOf(runtime, name, scope)) {
      try {
        await callHook(invoke);
      } catch (error) {
        // Anything else means that the work was stopped.
        if (!isHoldfastError(error, 'hook_failed')) throw error;
        runtime.report(error);
        isSound = false;
      }
    }
    return isSound;
  }

  return runtime.setup.withCodeOf(given.sender, (toolkit) =>
    given.withoutCredentials || toolkit.hooks(name).length === 0
      ? notifyEach({ ...given, toolkit })
      : runtime.credentials.run({ ...given, toolkit }, notifyEach),
  );
}
