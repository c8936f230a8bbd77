import type { ISessionOptions } from '@holdfast/framework';
import { type ISessionState, READS } from '@holdfast/interface/log';
import { createError, type IInteractiveSessionStore, type ISessionView } from '@holdfast/interface/session';
import { UsageError } from '../program/exit.js';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { isFolder, workingFolder } from './folders.js';
import { findLastChat } from './last-chat.js';
import { realSessionFolder } from './sandbox.js';
import { idToChange } from './session-ids.js';
import { findState } from './stored-state.js';

/** The session that the flags mean. */
export interface ISessionChoice {
  /** What to open it with. */
  options: ISessionOptions;
  /** As it was before opening. Left out for a new session. */
  stored?: ISessionState;
}

/** Leaving a chat counts as a change to the session that it was in. */
async function latestSessionIn(store: IInteractiveSessionStore, cwd: string): Promise<string> {
  const { sessions } = await store.list({ cwd, limit: 1000 });
  const latest = sessions.find(({ parentSessionId }) => parentSessionId === undefined);
  if (!latest)
    throw new UsageError(`There is no session to continue in ${cwd}. Leave out --continue, or use --session ID.`);

  const chat = await findLastChat(cwd);
  const isChatLater =
    chat && chat.leftAt >= latest.updatedAt && sessions.some(({ sessionId }) => sessionId === chat.sessionId);
  return isChatLater ? chat.sessionId : latest.sessionId;
}

/** The turns that have been accepted and have not ended, in the order in which they run. */
export function unfinishedTurns({ turn, queue }: ISessionView): string[] {
  return [...(turn ? [turn] : []), ...queue].map(({ turnId }) => turnId);
}

function assertCanGoOn(stored: ISessionState, cwd: string): void {
  const session = `Session "${stored.header.sessionId}"`;

  if (!isFolder(cwd)) {
    throw new UsageError(`${session} worked in ${cwd}, which is gone. Add --cwd DIR to move it to another folder.`);
  }
  if (stored.ledger.setup.needsOptions && unfinishedTurns(READS.getState(stored)).length > 0) {
    const message = `${session} has work that needs the code of the program that started it. Finish it there.`;
    throw createError('session_needs_options', message);
  }
}

/** Finds the session and its folder. It looks before anything is opened, because opening starts unfinished work. */
export async function chooseSession(
  store: IInteractiveSessionStore,
  flags: ISessionFlags & IAgentFlags,
): Promise<ISessionChoice> {
  const here = workingFolder(flags.cwd);
  const sessionId = flags.continue
    ? await latestSessionIn(store, here)
    : flags.session && (await idToChange(store, flags.session));
  const stored = sessionId === undefined ? undefined : await findState(store, sessionId);
  if (!stored) return { options: { sessionId, cwd: here } };

  const cwd = flags.cwd === undefined ? (READS.getCwd(stored) ?? here) : here;
  assertCanGoOn(stored, cwd);
  const real = await realSessionFolder(cwd, flags);

  // What was chosen in the session wins over the app's options, so there a flag has to replace it.
  const own = stored.ledger.settings;
  const replaced = {
    permissionMode: own.permissionMode && flags.mode,
    modelId: (own.modelId && flags.model) || undefined,
    thinkingLevel: own.thinkingLevel && flags.thinking,
  };
  return { options: { sessionId, cwd: real, ...replaced }, stored };
}
