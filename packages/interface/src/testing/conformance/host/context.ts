import type { IClock } from '../../../base/clock.js';
import { messageOf } from '../../../base/errors.js';
import type { IModel } from '../../../model/model.js';
import type { IExtension } from '../../../session/extension/extension.js';
import type { ISessionSettings } from '../../../session/log/settings.js';
import {
  hostAs,
  type ICaller,
  type ICreateSessionOptions,
  type IOpenSessionOptions,
  type ISessionHost,
} from '../../../session/ports/host.js';
import type { ISessionLink } from '../../../session/ports/link.js';
import type { ITool } from '../../../tool/tool.js';
import { createManualClock, type IManualClock } from '../../manual-clock.js';
import type { IScriptedModel } from '../../model/scripted-model.js';
import { assertEqual } from '../suite.js';
import { connectClient, type IClient } from './client.js';
import { EXTENSION } from './extension.js';
import { createSuiteModel, createSuiteTools, OTHER_MODEL } from './model-and-tools.js';

/** What the host under test must run. The code stays in the test's process, on the far side of any carrier. */
export interface IHostSetup {
  /** The one to start with, which is also the first of `models`. */
  model: IModel;
  models: IModel[];
  tools: ITool[];
  extensions: IExtension[];
  clock: IClock;
  settings: ISessionSettings;
}

/** A host under test, which has no sessions yet. */
export interface IHostFixture {
  /** The host, with `admin` access. */
  host: ISessionHost;
  /** The same host as a caller reaches it, such as by another token. Without this, `caller` is passed to `host`. */
  hostFor?(caller: ICaller): ISessionHost | Promise<ISessionHost>;
  close(): void | Promise<void>;
}

/** Starts a host for one case. */
export type TCreateHost = (setup: IHostSetup) => IHostFixture | Promise<IHostFixture>;

/** The callers of the cases about access. All but `OUTSIDER` are one principal. */
export const OBSERVER: ICaller = { principal: 'tenant-a', access: 'observe' };
export const DRIVER: ICaller = { principal: 'tenant-a', access: 'drive' };
export const ADMIN: ICaller = { principal: 'tenant-a', access: 'admin' };
export const OUTSIDER: ICaller = { principal: 'tenant-b', access: 'admin' };

/** The host as one caller reaches it. The links that `create` and `open` make are closed after the case. */
export interface ICallerHost {
  host: ISessionHost;
  create(options?: ICreateSessionOptions): Promise<IClient>;
  open(sessionId: string, options?: IOpenSessionOptions): Promise<IClient>;
}

/** What a case works with. */
export interface ICaseContext extends ICallerHost {
  model: IScriptedModel;
  otherModel: IScriptedModel;
  clock: IManualClock;
  /** What the tools that modify or execute have done, in order. */
  effects: readonly string[];
  /** What listeners have thrown. A case takes out those that it expects. */
  listenerErrors: unknown[];
  /** Lets the held replies end, now and from now on. */
  release(): void;
  as(caller: ICaller): Promise<ICallerHost>;
}

type TRunCase = (context: ICaseContext) => Promise<void>;

/** One case of the host suite, with the host's settings if it needs any. */
export type THostCase = TRunCase | { settings: ISessionSettings; run: TRunCase };

/** A group of cases, by name. */
export type THostCases = Record<string, THostCase>;

/**
 * The suite's tools and extensions, for a host that runs sessions in other processes. The models, the clock and the
 * tools that modify or execute must still be those of the case's own setup, since the case looks at what they did.
 */
export function createHostSuiteCode(): Pick<IHostSetup, 'tools' | 'extensions'> {
  return { tools: createSuiteTools([]), extensions: [EXTENSION] };
}

/** Starts a host for a case. `verify` checks what must hold after every case. */
export async function startHost(
  createHost: TCreateHost,
  settings: ISessionSettings,
): Promise<{ context: ICaseContext; verify(): void; close(): Promise<void> }> {
  const gate = new AbortController();
  const released = new Promise<void>((resolve) => gate.signal.addEventListener('abort', () => resolve()));
  const release = (): void => gate.abort();

  const model = createSuiteModel(released);
  const otherModel = createSuiteModel(released, OTHER_MODEL);
  const models = [model, otherModel];
  const clock = createManualClock();
  const effects: string[] = [];
  const listenerErrors: unknown[] = [];
  const links: ISessionLink[] = [];

  const tools = createSuiteTools(effects);
  const fixture = await createHost({ model, models, tools, extensions: [EXTENSION], clock, settings });

  function connect(link: ISessionLink): Promise<IClient> {
    links.push(link);
    return connectClient(link, (error) => listenerErrors.push(error));
  }

  function callerHostOf(host: ISessionHost): ICallerHost {
    return {
      host,
      create: async (options) => connect(await host.createSession(options)),
      open: async (sessionId, options) => connect(await host.openSession(sessionId, options)),
    };
  }

  async function as(caller: ICaller): Promise<ICallerHost> {
    return callerHostOf((await fixture.hostFor?.(caller)) ?? hostAs(fixture.host, caller));
  }

  return {
    context: { ...callerHostOf(fixture.host), model, otherModel, clock, effects, listenerErrors, release, as },

    verify(): void {
      const rejections = models.flatMap((each) => each.rejections);
      assertEqual(rejections.map(messageOf), [], 'the requests that the models refused');
      assertEqual(listenerErrors.map(messageOf), [], 'the errors reported by sessions');
    },

    async close(): Promise<void> {
      release();
      try {
        await Promise.all(links.map((link) => link.close()));
      } finally {
        await fixture.close();
      }
    },
  };
}
