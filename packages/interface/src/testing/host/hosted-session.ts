import { createError, type IHoldfastError } from '../../base/errors.js';
import { assertMayCall } from '../../host/callers.js';
import type { IModel } from '../../model/model.js';
import type { TLiveEvent } from '../../session/contract/events.js';
import {
  parseOperationArgs,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
} from '../../session/contract/operations.js';
import { createLinkWatchers, type ILinkWatchers } from '../../session/link/watchers.js';
import type { TEntry, TEntryDraft } from '../../session/log/entries.js';
import { APP_PRINCIPAL } from '../../session/log/header.js';
import type { ICaller } from '../../session/ports/host.js';
import type { ICallOptions, ISessionLink } from '../../session/ports/link.js';
import type { ISessionState } from '../../session/state/state.js';
import type { TOperationHandlers } from './operations.js';
import { createTurnPlayer } from './play-turns.js';
import type { SessionLog } from './session-log.js';
import { endAllTurns } from './turn-operations.js';

const OBSERVER: ICaller = { principal: APP_PRINCIPAL, access: 'observe' };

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

/** What the sessions of one host double share. */
export interface IHostParts {
  models: readonly IModel[];
  handlers: TOperationHandlers<SessionLog>;
  /** The test's own operations, which come first. */
  overrides: TOperationHandlers<ITestHostSession>;
  calls: IRecordedCall[];
  open(sessionId: string, caller?: ICaller): Promise<ISessionLink>;
}

/** A session of the host double: it makes links, and carries out their calls. */
export class HostedSession {
  readonly controls: ITestHostSession = {
    getState: () => structuredClone(this.log.state),
    getEntries: () => structuredClone(this.log.entries),
    countOpenLinks: () => this.#links.size,
    push: (...drafts) => structuredClone(this.log.append(drafts)),
    pushLive: (event) => this.log.emit(event),
    closeLinks: (error) => {
      for (const link of [...this.#links]) this.#endLink(link, error);
    },
  };

  readonly #links = new Set<ILinkWatchers>();
  readonly #results = new Map<string, Promise<unknown>>();
  readonly #play: () => void;

  constructor(
    readonly log: SessionLog,
    private readonly parts: IHostParts,
  ) {
    this.#play = createTurnPlayer(log, parts.models);
  }

  createLink(mode: 'drive' | 'observe', caller?: ICaller): ISessionLink {
    const { sessionId } = this.log.state.header;
    const watchers = createLinkWatchers(this.log.feed, console.error);
    this.#links.add(watchers);

    const call = async <TName extends TOperationName>(
      operation: TName,
      rawArgs: TOperationArgs<TName>,
      { requestId }: ICallOptions = {},
    ): Promise<TOperationResult<TName>> => {
      this.parts.calls.push({ sessionId, operation, args: rawArgs, requestId, caller });
      if (watchers.endedWith()) throw watchers.endedWith();

      // Forking changes nothing here, so a link that only observes may do it for a caller who could drive.
      const actor = mode === 'observe' && operation !== 'fork' ? OBSERVER : caller;
      assertMayCall(caller, operation, parseOperationArgs(operation, rawArgs), this.log.state);
      const args = parseOperationArgs(operation, rawArgs);
      assertMayCall(actor, operation, args, this.log.state);

      const result = await this.#once(requestId, () => this.#perform(operation, args));
      return structuredClone(result) as TOperationResult<TName>;
    };

    return {
      sessionId,
      call,
      watch: watchers.watch,
      open: (otherId) => this.parts.open(otherId, caller),
      close: async () =>
        this.#endLink(watchers, createError('session_closed', `This link to "${sessionId}" is closed. Open another.`)),
    };
  }

  /** Ends every turn and then every link. */
  stop(why: 'shut down' | 'deleted'): void {
    this.log.append(endAllTurns(this.log.state));
    this.#play();
    this.controls.closeLinks(createError('session_closed', `Session "${this.log.state.header.sessionId}" was ${why}.`));
  }

  #endLink(link: ILinkWatchers, error: IHoldfastError): void {
    this.#links.delete(link);
    link.end(error);
  }

  #once(requestId: string | undefined, act: () => Promise<unknown>): Promise<unknown> {
    if (requestId === undefined) return act();

    const result = this.#results.get(requestId) ?? act();
    this.#results.set(requestId, result);
    result.catch(() => this.#results.delete(requestId));
    return result;
  }

  async #perform<TName extends TOperationName>(name: TName, args: TOperationArgs<TName>): Promise<unknown> {
    const override = this.parts.overrides[name];
    if (override) return override(args, this.controls);

    const handler = this.parts.handlers[name];
    if (!handler)
      throw createError('capability_unavailable', `The host double has no ${name}. Give it one in "operations".`);

    const result = await handler(args, this.log);
    this.#play();
    return result;
  }
}
