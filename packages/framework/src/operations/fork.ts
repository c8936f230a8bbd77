import { assertCan, principalOf } from '@holdfast/interface/host';
import {
  conversationAt,
  DEFAULT_SETTINGS,
  isLooserMode,
  readBlobOf,
  replaceConversation,
} from '@holdfast/interface/internal';
import {
  fold,
  type ISessionState,
  initialState,
  makeCommit,
  stampEntries,
  type TEntryDraft,
} from '@holdfast/interface/log';
import { FORMAT_VERSION, type ISessionSettings } from '@holdfast/interface/session';
import { hashBlob } from '@holdfast/interface/store';
import { readBlobsOf } from '../kernel/attachments.js';
import type { TQuery } from './operation.js';
import { storeFork } from './store-fork.js';

/** A fork keeps what restricts its origin, and nothing that loosens it. In plan mode, that is also the mode before. */
function inheritedSettings({ ledger: { settings, setup, modeBeforePlan } }: ISessionState): ISessionSettings[] {
  const { permissionMode, permissions, ...rest } = settings;
  const appMode = setup.defaults.permissionMode ?? DEFAULT_SETTINGS.permissionMode;
  const modes = permissionMode === 'plan' ? [modeBeforePlan, permissionMode] : [permissionMode];

  return [
    { ...rest, ...(permissions && { permissions: { ask: permissions.ask, deny: permissions.deny } }) },
    ...modes.flatMap((mode) => (mode && !isLooserMode(mode, appMode) ? [{ permissionMode: mode }] : [])),
  ];
}

/** A fork's id follows from its request's id, so that a retry finds the fork that is there. */
async function forkId({ header }: ISessionState, owner: string, requestId: string): Promise<string> {
  const hash = await hashBlob(
    new TextEncoder().encode(JSON.stringify([owner, header.sessionId, header.createdAt, requestId])),
  );
  return `fork-${hash.slice(0, 24)}`;
}

/** Stores a new session that has a copy of another's conversation. It only reads its origin, and so needs no lock. */
export const fork: TQuery<'fork'> = async ({ name, at }, scope) => {
  const { environment, state: origin, caller, requestId = environment.createId(), onFork } = scope;
  const { store, clock, createId, forking } = environment;
  const branch = at === undefined ? origin.branch : await conversationAt({ store, state: origin }, at);
  const blobs = await readBlobsOf(branch.messages, (hash) => readBlobOf(store, origin, hash));

  const { metadata, sessionId: originId } = origin.header;
  // Staff's copy of a customer's conversation is their own, and stays within the same scope.
  const owner = caller?.principal ?? origin.header.owner;
  const sessionId = await forkId(origin, owner, requestId);
  const header = {
    formatVersion: FORMAT_VERSION,
    sessionId,
    createdAt: clock.now(),
    owner,
    metadata,
    cwd: origin.info.cwd,
    originSessionId: originId,
  };

  await assertCan(environment.access, { caller, operation: 'createSession', args: { name }, header });

  const drafts: TEntryDraft[] = [
    { type: 'setup_change', setup: origin.ledger.setup },
    ...inheritedSettings(origin).map((settings): TEntryDraft => ({ type: 'settings_change', settings })),
    { type: 'info_change', name },
    replaceConversation(createId(), 'fork', branch, originId),
  ];

  const before = initialState(header);
  const entries = stampEntries(
    drafts.map((draft) => ({ by: principalOf(caller), ...draft })),
    0,
    header.createdAt,
  );
  const commit = makeCommit({
    id: createId(),
    at: header.createdAt,
    before,
    after: fold(before, entries),
    entries,
    blobs: [...blobs.keys()],
  });

  const storing = forking.get(sessionId) ?? storeFork(scope, header, { commit, blobs });
  forking.set(sessionId, storing);
  await storing.finally(() => forking.delete(sessionId));

  await onFork(sessionId);
  return { sessionId };
};
