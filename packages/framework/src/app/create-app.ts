import type { TFullHost } from '@holdfast/interface/host';
import { type IClusterMember, type IClusterNode, openToObserve, withChatAccess } from '@holdfast/interface/host';
import type { IHostHealth, IWorkFilter } from '@holdfast/interface/session';
import { createError, type ISessionLink, openOrCreate, sessionFromLink } from '@holdfast/interface/session';
import { DevTools, type IDevToolsEmitter } from '../features/dev-tools/dev-tools.js';
import { reportError } from '../kernel/environment.js';
import {
  assertOptions,
  codeIn,
  creationIn,
  type IAppOptions,
  type ISessionOptions,
  settingsIn,
} from '../kernel/options.js';
import { createEnvironment } from './create-environment.js';
import { InteractiveSession } from './interactive-session.js';
import { LocalHost } from './local-host.js';
import type { IRunUntilIdleOptions, IRunUntilIdleResult } from './run-until-idle.js';

/** A host for sessions in this process. `await using` closes it. */
export interface IApp<TContext = unknown> extends TFullHost, IClusterMember, AsyncDisposable {
  /** The turn, tick and state events of the sessions that have the `devTools` option on. */
  readonly devTools: IDevToolsEmitter;
  /** Opens a session, or creates it, and continues its unfinished work. Each call gives a handle of its own. */
  session(options?: ISessionOptions<TContext>): Promise<InteractiveSession>;
  /**
   * Takes up every stored session that has unfinished work, and keeps watching the store for more. It gives the ids of
   * those that it took up now. One that is locked or fails is left out, and is tried again.
   */
  recover(filter?: IWorkFilter): Promise<string[]>;
  /** For a process that must end: runs the stored work that is due, and says when to come back. */
  runUntilIdle(options?: IRunUntilIdleOptions): Promise<IRunUntilIdleResult>;
  /** How much work is due, how late it is, and what keeps failing. */
  getHealth(): Promise<IHostHealth>;
  /** Lets go of every session without ending anything. Their turns go on wherever they are opened next. */
  close(): Promise<void>;
}

/** An app whose tools need a `context` that it has no source for. Each handle must bring one, so it cannot be served. */
export interface IAppWithoutContext<TContext>
  extends Omit<IApp<TContext>, 'session' | 'createSession' | 'openSession' | 'joinCluster'> {
  session(
    options: ISessionOptions<TContext> & ({ context: TContext } | { mode: 'observe' }),
  ): Promise<InteractiveSession>;
}

function openLink(host: LocalHost, options: ISessionOptions): Promise<ISessionLink> {
  const { mode, cwd } = options;
  const code = codeIn(options);
  const creation = creationIn(options);

  if (mode !== 'observe') {
    return openOrCreate(host.hostWith({ code, settings: settingsIn(options), cwd }, undefined), creation);
  }

  return openToObserve(host, { ...creation, ...code });
}

/** Makes a host for sessions in this process, from a model, tools and a store. */
export function createApp<TContext = unknown>(
  options: IAppOptions<TContext> & ({ context: unknown } | { contextFor: unknown } | { configure: unknown }),
): IApp<TContext>;
/** If its tools need a `context` and the options have no source of one, each `session()` must give it. */
export function createApp<TContext = unknown>(
  options?: IAppOptions<TContext>,
): undefined extends TContext ? IApp<TContext> : IAppWithoutContext<TContext>;
export function createApp(appOptions: IAppOptions = {}): IApp {
  assertOptions('app options', appOptions);

  const report = (error: unknown): void => reportError(environment.logger, [appOptions], error);
  const devTools = new DevTools(appOptions.devTools ?? false, report);
  const environment = createEnvironment(devTools.addTo(appOptions), devTools.see);
  const host = new LocalHost(environment);
  let close = (): Promise<void> => host.close();

  /** A session that a worker opened by itself would have nobody to take it over. */
  function ownHost(): LocalHost {
    if (!host.isInCluster) return host;
    throw createError('wrong_state', "This app is a cluster's worker. Reach its sessions through the cluster's host.");
  }

  function open(options: ISessionOptions): Promise<ISessionLink> {
    if (options.devTools === undefined) return openLink(ownHost(), options);

    const { sessionId = environment.createId() } = options;
    return devTools.openWith(sessionId, options.devTools, () => openLink(ownHost(), { ...options, sessionId }));
  }

  async function session(options: ISessionOptions = {}): Promise<InteractiveSession> {
    assertOptions('session options', options);

    const signal = options.signal ?? (options.mode === 'observe' ? undefined : appOptions.signal);
    signal?.throwIfAborted();

    const onError = (error: unknown): void => reportError(environment.logger, [appOptions, options], error);
    const link = await open({ ...options, sessionId: options.sessionId ?? appOptions.sessionId });
    const handle = new InteractiveSession(await sessionFromLink(link, { onError }), environment.logger);

    if (signal) await shutDownOn(signal, link, onError);
    return handle;
  }

  return {
    session,
    devTools: devTools.emitter,
    ...withChatAccess(
      {
        createSession: async (options, caller) => ownHost().createSession(options, caller),
        openSession: async (sessionId, options, caller) => ownHost().openSession(sessionId, options, caller),
        listSessions: (query, caller) => host.listSessions(query, caller),
        searchSessions: (query, caller) => host.searchSessions(query, caller),
        erase: async (sessionId, request, caller) => ownHost().erase(sessionId, request, caller),
        deleteSession: async (sessionId, caller) => ownHost().deleteSession(sessionId, caller),
      },
      report,
    ),
    recover: async (filter = {}) => ownHost().recover(filter),
    runUntilIdle: async (options = {}) => ownHost().runUntilIdle(options),
    getHealth: () => host.getHealth(),
    close: () => close(),
    [Symbol.asyncDispose]: () => close(),

    joinCluster(cluster, scheduler, leave): IClusterNode {
      const node = host.joinCluster(cluster, scheduler);
      close = leave;
      return node;
    },
  };
}

/** Shuts a session down when a signal fires, for as long as the link is open. */
async function shutDownOn(signal: AbortSignal, link: ISessionLink, onError: (error: unknown) => void): Promise<void> {
  const shutDown = (): void => void link.call('shutdown', {}).catch(onError);

  await link.watch((update) => update.type === 'closed' && signal.removeEventListener('abort', shutDown));
  if (signal.aborted) shutDown();
  else signal.addEventListener('abort', shutDown, { once: true });
}
