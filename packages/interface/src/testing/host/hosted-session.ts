import type { IClock } from '../../base/clock.js';
import { createError, type IHoldfastError, toErrorData } from '../../base/errors.js';
import { type IModel, modelInfoSchema } from '../../model/model.js';
import type { TLiveEvent } from '../../session/contract/events.js';
import {
  accessNeeded,
  assertOperationName,
  hasAccess,
  OPERATIONS,
  parseOperationArgs,
  type TAccess,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
} from '../../session/contract/operations.js';
import type { TEntry, TEntryDraft } from '../../session/log/entries.js';
import type { ISessionHeader } from '../../session/log/header.js';
import type { ICaller } from '../../session/ports/host.js';
import type { ICallOptions, ISessionLink } from '../../session/ports/link.js';
import type { ISessionState } from '../../session/state/state.js';
import { endAllTurns, HANDLERS, type TOperationHandlers } from './operations.js';
import { createTurnPlayer } from './play-turns.js';
import { createSessionLog, type ISessionLog } from './session-log.js';

/** A session of the host double, as the test sees it. */
export interface ITestHostSession {
  /** The host's own state, to compare a client's with. */
  getState(): ISessionState;
  getEntries(): TEntry[];
  /** How many links to it have not been closed. */
  countOpenLinks(): number;
  /** Validates entries and stores them as one commit, which every watcher gets. It starts no work. */
  push(...drafts: TEntryDraft[]): TEntry[];
  /** Sends every watcher an event that is not stored. */
  pushLive(event: TLiveEvent): void;
  /** Ends every link with this error, as a server that stops does. The session goes on, and can be opened again. */
  closeLinks(error: IHoldfastError): void;
}

/** A call as it reached the host double, before it was validated. */
export interface IRecordedCall extends ICallOptions {
  sessionId: string;
  operation: string;
  args: unknown;
  caller?: ICaller;
}

/** A session of the host double, as the host sees it. */
export interface IHostedSession {
  controls: ITestHostSession;
  log: ISessionLog;
  createLink(access: TAccess, caller?: ICaller): ISessionLink;
  /** Ends every turn and then every link. */
  stop(error: IHoldfastError): void;
}

/** What the sessions of one host double share. */
export interface IHostParts {
  models: readonly IModel[];
  clock: IClock;
  operations: TOperationHandlers<ITestHostSession>;
  calls: IRecordedCall[];
  open(sessionId: string, caller?: ICaller): Promise<ISessionLink>;
  /** Copies a session's conversation into a new one. */
  fork(origin: ISessionLog, args: TOperationArgs<'fork'>): TOperationResult<'fork'>;
}

/** Throws `forbidden` unless one level of access covers another. */
export function assertAccess(held: TAccess, needed: TAccess, what: string): void {
  if (hasAccess(held, needed)) return;
  throw createError('forbidden', `${what} needs ${needed} access, and this caller has ${held}. Ask for more.`);
}

/** Makes a session that has only its set-up. */
export function createHostedSession(header: ISessionHeader, parts: IHostParts): IHostedSession {
  const { sessionId } = header;
  const log = createSessionLog(header, parts.clock);
  const play = createTurnPlayer(log, parts.models);
  const results = new Map<string, Promise<unknown>>();
  const linkEnders = new Set<(error: IHoldfastError) => void>();

  function closeLinks(error: IHoldfastError): void {
    log.endWatches(toErrorData(error));
    for (const end of linkEnders) end(error);
  }

  const controls: ITestHostSession = {
    getState: () => structuredClone(log.state),
    getEntries: () => structuredClone([...log.entries]),
    countOpenLinks: () => linkEnders.size,
    push: (...drafts) => log.append(drafts),
    pushLive: log.emit,
    closeLinks,
  };

  const handlers: TOperationHandlers<ISessionLog> = { ...HANDLERS, fork: (args) => parts.fork(log, args) };

  async function perform<TName extends TOperationName>(name: TName, args: TOperationArgs<TName>): Promise<unknown> {
    const override = parts.operations[name];
    if (override) return override(args, controls);

    const handler = handlers[name];
    if (!handler) {
      throw createError('capability_unavailable', `The host double has no ${name}. Give it one in "operations".`);
    }

    const result = await handler(args, log);
    play();
    if (name === 'shutdown') closeLinks(createError('session_closed', `Session "${sessionId}" was shut down.`));
    return result;
  }

  function once(requestId: string | undefined, act: () => Promise<unknown>): Promise<unknown> {
    if (requestId === undefined) return act();

    const result = results.get(requestId) ?? act();
    results.set(requestId, result);
    result.catch(() => results.delete(requestId));
    return result;
  }

  function createLink(access: TAccess, caller?: ICaller): ISessionLink {
    const unwatchers = new Set<() => void>();
    let ending: IHoldfastError | undefined;

    function end(error: IHoldfastError): void {
      ending ??= error;
      linkEnders.delete(end);
      for (const unwatch of unwatchers) unwatch();
    }

    /** Also takes the request out of any update that is being delivered. */
    async function whenOpen(): Promise<void> {
      if (ending) throw ending;
    }

    async function call<TName extends TOperationName>(
      operation: TName,
      rawArgs: TOperationArgs<TName>,
      { requestId }: ICallOptions = {},
    ): Promise<TOperationResult<TName>> {
      parts.calls.push({ sessionId, operation, args: rawArgs, requestId, caller });
      await whenOpen();

      assertOperationName(operation);
      // Forking changes nothing here, so a link that only observes may do it for a caller who could drive.
      const held = operation === 'fork' ? (caller?.access ?? 'admin') : access;
      assertAccess(held, OPERATIONS[operation].access, operation);
      const args = parseOperationArgs(operation, rawArgs);
      assertAccess(held, accessNeeded(operation, args, log.state), operation);

      return structuredClone(await once(requestId, () => perform(operation, args))) as TOperationResult<TName>;
    }

    linkEnders.add(end);

    return {
      sessionId,
      call,
      async watch(listener, options): Promise<() => void> {
        await whenOpen();
        const unwatch = log.watch(listener, options?.cursor);
        unwatchers.add(unwatch);
        return unwatch;
      },
      open: (otherId) => parts.open(otherId, caller),
      close: async () => end(createError('session_closed', `This link to "${sessionId}" is closed. Open another.`)),
    };
  }

  log.append([{ type: 'setup_change', setup: { models: parts.models.map((model) => modelInfoSchema.parse(model)) } }]);

  return {
    controls,
    log,
    createLink,
    stop(error): void {
      log.append(endAllTurns(log.state));
      play();
      closeLinks(error);
    },
  };
}
