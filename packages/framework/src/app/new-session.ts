import {
  assertCallerHas,
  assertCan,
  assertReaches,
  createSessionOptionsSchema,
  parseRequest,
  scrubText,
  stampedMetadata,
} from '@holdfast/interface/host';
import { DEFAULT_SETTINGS, isLooserMode, raisedLimit } from '@holdfast/interface/internal';
import {
  APP_PRINCIPAL,
  createError,
  FORMAT_VERSION,
  type ICaller,
  type ICreateSessionOptions,
  type IInteractiveSessionStore,
  type ISessionHeader,
  type ISessionSettings,
} from '@holdfast/interface/session';
import { loadRecord } from '@holdfast/interface/store';
import type { IEnvironment } from '../kernel/environment.js';
import { type IAppOptions, settingsIn } from '../kernel/options.js';

/** What a session starts with. */
export interface INewSession {
  header: ISessionHeader;
  name: string | undefined;
  settings: ISessionSettings;
  /** Checks the settings again, once `configure` has said what this session's defaults are. */
  assertAllowed(defaults: ISessionSettings): void;
}

/** Throws `forbidden` if the options would get round approval, and the caller is no admin. */
function assertMayCreate(caller: ICaller | undefined, options: ICreateSessionOptions, app: ISessionSettings): void {
  const { cwd, permissionMode, permissions } = options;
  const appMode = app.permissionMode ?? DEFAULT_SETTINGS.permissionMode;

  if (caller?.access !== 'chat') assertCallerHas(caller, 'drive', 'create a session');
  if (options.agent) assertCallerHas(caller, 'admin', "create a subagent's session");
  if (cwd !== undefined) assertCallerHas(caller, 'admin', 'choose the working directory');
  if (permissions?.allow?.length) assertCallerHas(caller, 'admin', 'add allow rules');
  if (permissionMode && isLooserMode(permissionMode, appMode))
    assertCallerHas(caller, 'admin', `start in ${permissionMode} mode`);

  const limit = raisedLimit(options, { ...DEFAULT_SETTINGS, ...app });
  if (limit) assertCallerHas(caller, 'admin', `raise ${limit}`);
}

/** A session could become its own ancestor by taking the id of one that was deleted. */
async function assertNotAncestor(
  store: IInteractiveSessionStore,
  sessionId: string,
  parent: ISessionHeader | undefined,
): Promise<void> {
  for (let id = parent?.parentSessionId; id !== undefined; ) {
    if (id === sessionId)
      throw createError('invalid_argument', `Session "${sessionId}" would be its own ancestor. Choose another id.`);

    const outcome = await store.load(id);
    id = outcome.status === 'valid' ? outcome.record.header.parentSessionId : undefined;
  }
}

/** Checks a request to create a session, and says what that session starts with. It stores nothing. */
export async function planNewSession(
  { store, clock, createId, access, options: app }: IEnvironment,
  options: ICreateSessionOptions,
  caller: ICaller | undefined,
  scrub: IAppOptions['scrub'],
): Promise<INewSession> {
  const parsed = parseRequest(createSessionOptionsSchema, options, 'session options');
  const { sessionId = createId(), cwd = app.cwd, metadata, parentSessionId, agent } = parsed;
  assertMayCreate(caller, parsed, app);

  const parent = parentSessionId === undefined ? undefined : (await loadRecord(store, parentSessionId)).header;
  if (parent) assertReaches(caller, parent);
  await assertNotAncestor(store, sessionId, parent);

  const header = {
    formatVersion: FORMAT_VERSION,
    sessionId,
    createdAt: clock.now(),
    owner: caller?.principal ?? parent?.owner ?? APP_PRINCIPAL,
    cwd,
    metadata: stampedMetadata(caller, metadata ?? (agent && parent?.metadata) ?? {}),
    parentSessionId,
    agent,
  };
  await assertCan(access, { caller, operation: 'createSession', args: parsed, header });

  const name =
    scrub && parsed.name
      ? await scrubText(scrub, { operation: 'createSession', sessionId, caller }, parsed.name)
      : parsed.name;
  const settings = settingsIn(parsed);
  return { header, name, settings, assertAllowed: (defaults) => assertMayCreate(caller, settings, defaults) };
}
