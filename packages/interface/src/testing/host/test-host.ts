import { type IClock, systemClock } from '../../base/clock.js';
import { createError, parseArgument } from '../../base/errors.js';
import { assertSessionId } from '../../base/ids.js';
import { textOf } from '../../model/content.js';
import type { IModel, IModelRequest } from '../../model/model.js';
import { partsOf } from '../../model/tokens.js';
import {
  isLooserMode,
  type TAccess,
  type TOperationArgs,
  type TOperationResult,
} from '../../session/contract/operations.js';
import { APP_PRINCIPAL, FORMAT_VERSION, type ISessionHeader } from '../../session/log/header.js';
import { DEFAULT_SETTINGS } from '../../session/log/settings.js';
import { getWake } from '../../session/plan/next-step.js';
import {
  createSessionOptionsSchema,
  type ICaller,
  type ICreateSessionOptions,
  type ISessionHost,
} from '../../session/ports/host.js';
import type { ISessionLink } from '../../session/ports/link.js';
import { type ISessionListing, type ISessionListingPage, pageListings } from '../../session/ports/listing.js';
import { loadFailureError, sessionExistsError } from '../../session/ports/store.js';
import { createScriptedModel } from '../model/scripted-model.js';
import { replaceConversation } from './conversation-operations.js';
import {
  assertAccess,
  createHostedSession,
  type IHostedSession,
  type IRecordedCall,
  type ITestHostSession,
} from './hosted-session.js';
import type { TOperationHandlers } from './operations.js';
import type { ISessionLog } from './session-log.js';

/** How the host double behaves. */
export interface ITestSessionHostOptions {
  /** Gives the replies, usually a scripted model. Without one, the reply to "Hi" is "Echo: Hi". */
  model?: IModel;
  /** The others that `setModel` and `cycleModel` choose from. */
  models?: readonly IModel[];
  clock?: IClock;
  /** Take the place of the double's own operations. They get validated arguments, from callers with access. */
  operations?: TOperationHandlers<ITestHostSession>;
}

/** A host that keeps real entries in memory, for testing a transport or a surface with no framework. */
export interface ITestSessionHost extends ISessionHost {
  /** Every call on any of its links, in order, refused ones included. */
  readonly calls: readonly IRecordedCall[];
  /** The controls of one session. Throws `session_not_found`. */
  control(sessionId: string): ITestHostSession;
}

function echo({ messages }: IModelRequest): { text: string[] } {
  const content = messages
    .slice(-1)
    .flatMap(partsOf)
    .filter((part) => part.type === 'text');
  return { text: ['Echo: ', textOf({ content })] };
}

function accessToCreate({ cwd, permissionMode, permissions }: ICreateSessionOptions): TAccess {
  const isLooser = permissionMode !== undefined && isLooserMode(permissionMode, DEFAULT_SETTINGS.permissionMode);
  return isLooser || cwd !== undefined || permissions?.allow?.length ? 'admin' : 'drive';
}

function listingOf({ controls }: IHostedSession): ISessionListing {
  const state = controls.getState();
  const updatedAt = controls.getEntries().at(-1)?.at ?? state.header.createdAt;
  return { ...state.header, ...state.info, updatedAt, wakeAt: getWake(state) };
}

function isVisible(session: IHostedSession, caller?: ICaller): boolean {
  return !caller || session.controls.getState().header.owner === caller.principal;
}

/** Makes a host double. It validates, enforces access and keeps cursors as a real host does, and runs no tools. */
export function createTestSessionHost(hostOptions: ITestSessionHostOptions = {}): ITestSessionHost {
  const { model = createScriptedModel(echo), clock = systemClock, operations = {} } = hostOptions;
  const models = [model, ...(hostOptions.models ?? []).filter(({ id }) => id !== model.id)];
  const sessions = new Map<string, IHostedSession>();
  const calls: IRecordedCall[] = [];

  function find(sessionId: string, caller?: ICaller): IHostedSession {
    assertSessionId(sessionId);

    const session = sessions.get(sessionId);
    if (session && isVisible(session, caller)) return session;
    throw loadFailureError(sessionId, { status: 'missing' });
  }

  async function createSession(rawOptions: ICreateSessionOptions = {}, caller?: ICaller): Promise<ISessionLink> {
    const options = parseArgument(createSessionOptionsSchema, rawOptions, 'session options');
    const { sessionId = crypto.randomUUID(), name, cwd, metadata = {}, parentSessionId, ...settings } = options;
    const { principal: owner = APP_PRINCIPAL, access = 'admin' } = caller ?? {};

    assertAccess(access, accessToCreate(options), 'Creating this session');
    if (parentSessionId !== undefined) find(parentSessionId, caller);
    if (sessions.has(sessionId)) throw sessionExistsError(sessionId);

    const identity = { sessionId, owner, cwd, metadata: structuredClone(metadata), parentSessionId };
    const header = { formatVersion: FORMAT_VERSION, createdAt: clock.now(), ...identity };
    const session = add(header);
    session.controls.push({ type: 'settings_change', settings }, { type: 'info_change', name });

    return session.createLink(access, caller);
  }

  function add(header: ISessionHeader): IHostedSession {
    const session = createHostedSession(header, { models, clock, operations, calls, open, fork });
    sessions.set(header.sessionId, session);
    return session;
  }

  function fork({ state, blobs }: ISessionLog, { name, at }: TOperationArgs<'fork'>): TOperationResult<'fork'> {
    if (at !== undefined)
      throw createError('checkpoint_not_found', 'The host double keeps no checkpoints. Leave out "at".');

    const { parentSessionId: _parent, sessionId: from, ...shared } = state.header;
    const sessionId = crypto.randomUUID();
    const { log } = add({ ...shared, sessionId, cwd: state.info.cwd, createdAt: clock.now() });

    for (const [hash, data] of blobs) log.blobs.set(hash, data);
    log.append([{ type: 'info_change', name }, replaceConversation('fork', state.branch, from)]);
    return { sessionId };
  }

  const open = (sessionId: string, caller?: ICaller): Promise<ISessionLink> => host.openSession(sessionId, {}, caller);

  const host: ITestSessionHost = {
    calls,
    control: (sessionId) => find(sessionId).controls,
    createSession,

    async openSession(sessionId, { mode } = {}, caller = undefined): Promise<ISessionLink> {
      const session = find(sessionId, caller);
      const access = caller?.access ?? 'admin';

      if (mode === 'drive') assertAccess(access, 'drive', 'Driving a session');
      return session.createLink(mode === 'observe' ? 'observe' : access, caller);
    },

    async listSessions(query, caller): Promise<ISessionListingPage> {
      const visible = [...sessions.values()].filter((session) => isVisible(session, caller));
      return pageListings(visible.map(listingOf), query);
    },

    async deleteSession(sessionId, caller): Promise<void> {
      const session = find(sessionId, caller);
      assertAccess(caller?.access ?? 'admin', 'drive', 'Deleting a session');

      sessions.delete(sessionId);
      session.stop(createError('session_closed', `Session "${sessionId}" was deleted.`));
    },
  };

  return host;
}
