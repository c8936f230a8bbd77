import { type IClock, systemClock } from '../../base/clock.js';
import { createError, parseArgument } from '../../base/errors.js';
import { assertSessionId } from '../../base/ids.js';
import { assertCallerHas, assertReaches, listFor, modeFor, stampedMetadata } from '../../host/callers.js';
import { withChatAccess } from '../../host/chat/chat-access.js';
import { textOf } from '../../model/content.js';
import { type IModel, type IModelRequest, modelInfoSchema } from '../../model/model.js';
import { partsOf } from '../../model/tokens.js';
import { isLooserMode, raisedLimit } from '../../session/contract/access.js';
import type { TOperationArgs, TOperationResult } from '../../session/contract/operations.js';
import type { TEntryDraft } from '../../session/log/entries.js';
import { APP_PRINCIPAL, FORMAT_VERSION, type ISessionHeader } from '../../session/log/header.js';
import { DEFAULT_SETTINGS } from '../../session/log/settings.js';
import { statusOf } from '../../session/plan/make-commit.js';
import { getWake } from '../../session/plan/next-step.js';
import {
  createSessionOptionsSchema,
  type ICaller,
  type ICreateSessionOptions,
  type ISessionHost,
} from '../../session/ports/host.js';
import type { ISessionLink } from '../../session/ports/link.js';
import { type ISessionListing, pageListings } from '../../session/ports/listing.js';
import { loadFailureError, sessionExistsError } from '../../session/ports/store.js';
import { createScriptedModel } from '../model/scripted-model.js';
import { replaceConversation } from './conversation-operations.js';
import { HostedSession, type IRecordedCall, type ITestHostSession } from './hosted-session.js';
import { HANDLERS, type TOperationHandlers } from './operations.js';
import { SessionLog } from './session-log.js';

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

function needsAdmin(options: ICreateSessionOptions): boolean {
  const { agent, cwd, permissions, permissionMode = DEFAULT_SETTINGS.permissionMode } = options;
  const isLooser = isLooserMode(permissionMode, DEFAULT_SETTINGS.permissionMode);
  return isLooser || Boolean(agent || cwd || permissions?.allow?.length || raisedLimit(options, DEFAULT_SETTINGS));
}

function listingOf({ log: { state, entries } }: HostedSession): ISessionListing {
  const updatedAt = entries.at(-1)?.at ?? state.header.createdAt;
  return structuredClone({
    ...state.header,
    ...state.info,
    updatedAt,
    wakeAt: getWake(state),
    status: statusOf(state),
  });
}

/** Makes a host double. It validates, enforces access and keeps cursors as a real host does, and runs no tools. */
export function createTestSessionHost(hostOptions: ITestSessionHostOptions = {}): ITestSessionHost {
  const { model = createScriptedModel(echo), clock = systemClock, operations: overrides = {} } = hostOptions;
  const models = [model, ...(hostOptions.models ?? []).filter(({ id }) => id !== model.id)];
  const sessions = new Map<string, HostedSession>();
  const calls: IRecordedCall[] = [];

  const handlers: TOperationHandlers<SessionLog> = { ...HANDLERS, fork, shutdown };
  const open = (sessionId: string, caller?: ICaller): Promise<ISessionLink> => host.openSession(sessionId, {}, caller);

  function find(sessionId: string, caller?: ICaller): HostedSession {
    assertSessionId(sessionId);

    const session = sessions.get(sessionId);
    if (!session) throw loadFailureError(sessionId, { status: 'missing' });

    assertReaches(caller, session.log.state.header);
    return session;
  }

  function add(identity: Omit<ISessionHeader, 'formatVersion' | 'createdAt'>, drafts: TEntryDraft[]): HostedSession {
    const log = new SessionLog({ ...identity, formatVersion: FORMAT_VERSION, createdAt: clock.now() }, clock);
    log.append([{ type: 'setup_change', setup: { models: models.map((each) => modelInfoSchema.parse(each)) } }]);
    log.append(drafts);

    const session = new HostedSession(log, { models, handlers, overrides, calls, open });
    sessions.set(identity.sessionId, session);
    return session;
  }

  function fork({ name, at }: TOperationArgs<'fork'>, { state, blobs }: SessionLog): TOperationResult<'fork'> {
    if (at !== undefined) {
      throw createError('checkpoint_not_found', 'The host double keeps no checkpoints. Leave out "at".');
    }

    const { sessionId: from, owner, metadata } = state.header;
    const sessionId = crypto.randomUUID();
    const drafts: TEntryDraft[] = [{ type: 'info_change', name }, replaceConversation('fork', state.branch, from)];
    const { log } = add({ sessionId, owner, metadata, cwd: state.info.cwd }, drafts);

    for (const [hash, data] of blobs) log.blobs.set(hash, data);
    return { sessionId };
  }

  function shutdown(_args: unknown, { state }: SessionLog): null {
    find(state.header.sessionId).stop('shut down');
    return null;
  }

  const host: ITestSessionHost = {
    calls,
    control: (sessionId) => find(sessionId).controls,

    async createSession(given = {}, caller = undefined): Promise<ISessionLink> {
      const options = parseArgument(createSessionOptionsSchema, given, 'session options');
      const {
        sessionId = crypto.randomUUID(),
        name,
        cwd,
        metadata = {},
        parentSessionId,
        agent,
        ...settings
      } = options;

      if (caller?.access !== 'chat')
        assertCallerHas(caller, needsAdmin(options) ? 'admin' : 'drive', 'create this session');
      if (parentSessionId !== undefined) find(parentSessionId, caller);
      if (sessions.has(sessionId)) throw sessionExistsError(sessionId);

      const owner = caller?.principal ?? APP_PRINCIPAL;
      const identity = structuredClone({
        sessionId,
        owner,
        cwd,
        metadata: stampedMetadata(caller, metadata),
        parentSessionId,
        agent,
      });
      const drafts: TEntryDraft[] = [
        { type: 'settings_change', settings },
        { type: 'info_change', name },
      ];
      return add(identity, drafts).createLink('drive', caller);
    },

    openSession: async (sessionId, options = {}, caller = undefined) =>
      find(sessionId, caller).createLink(modeFor(caller, options), caller),

    listSessions: (query = {}, caller = undefined) =>
      listFor(
        caller,
        {
          list: async (visible) => pageListings([...sessions.values()].map(listingOf), visible),
          readPrompts: async (sessionId) => structuredClone(find(sessionId).log.state.ledger.prompts),
        },
        query,
        { report: console.error },
      ),

    async deleteSession(sessionId, caller): Promise<void> {
      const session = find(sessionId, caller);
      assertCallerHas(caller, 'drive', 'delete a session');

      sessions.delete(sessionId);
      session.stop('deleted');
    },
  };

  return { ...host, ...withChatAccess(host, console.error) };
}
