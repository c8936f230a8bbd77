import { z } from 'zod';
import { createError, isHoldfastError, parseArgument, parseRequest } from '../base/errors.js';
import type { TJsonObject } from '../base/json.js';
import type { TAccess } from '../session/contract/access.js';
import { hasAccess } from '../session/contract/access.js';
import type { TOperationArgs, TOperationName } from '../session/contract/operations.js';
import { accessNeeded } from '../session/contract/operations.js';
import type { TReportError } from '../session/link/listeners.js';
import type { ISessionHeader } from '../session/log/header.js';
import type { ICaller, IOpenSessionOptions } from '../session/ports/host.js';
import { callerSchema } from '../session/ports/host.js';
import type { ISessionListing, ISessionListingPage, ISessionQuery } from '../session/ports/listing.js';
import { hasMetadata, sessionQuerySchema } from '../session/ports/listing.js';
import type { IInteractiveSessionStore } from '../session/ports/store.js';
import { loadFailureError } from '../session/ports/store.js';
import { restoreSession } from '../session/state/restore.js';
import type { ISessionState, TPrompt } from '../session/state/state.js';
import { isOpenToChat } from './chat/operations.js';
import { isUnfinishedFork } from './fork-placeholder.js';

const modeSchema = z.enum(['drive', 'observe']).optional();

/** What a caller asks of a host, beside the operations of a session. */
export type THostRequest = 'createSession' | 'openSession' | 'listSessions' | 'deleteSession' | 'erase';

/** A request that a caller's access allows, for the app to narrow. */
export interface IAccessRequest {
  caller: ICaller;
  operation: TOperationName | THostRequest;
  /** The operation's arguments, the options of a new or opened session, or the query. A search is a `listSessions`, and `erase` has only `dryRun`. */
  args: Readonly<Record<string, unknown>>;
  /** Left out for `listSessions`, whose rows are each asked about as `openSession`. */
  header?: ISessionHeader;
  /** The prompt that is being answered. */
  prompt?: TPrompt;
}

/** Narrows what callers may do. Anything but `true` is a refusal, and so is throwing. */
export type TCan = (request: IAccessRequest) => boolean | Promise<boolean>;

/** An app's `can`, and where its failures go. */
export interface IAccessPolicy {
  can?: TCan;
  report: TReportError;
}

function assertValid(caller: ICaller | undefined): void {
  if (caller) parseArgument(callerSchema, caller, 'caller');
}

/** Throws `forbidden` unless the caller has this much access. */
export function assertCallerHas(caller: ICaller | undefined, needed: TAccess, action: string): void {
  if (!caller || hasAccess(caller.access, needed)) return;
  throw createError('forbidden', `To ${action} needs ${needed} access, and the caller has ${caller.access}.`);
}

/** Throws `forbidden` unless the caller's access allows this call. */
export function assertMayCall<TName extends TOperationName>(
  caller: ICaller | undefined,
  name: TName,
  args: TOperationArgs<TName>,
  state: ISessionState,
): void {
  if (caller?.access === 'chat' && isOpenToChat(name, args, state)) return;
  assertCallerHas(caller, accessNeeded(name, args, state), `make this call of ${name}`);
}

/** Whether a caller owns a session, or has it in scope. */
export function reaches({ principal, access, scope }: ICaller, header: ISessionHeader): boolean {
  // A subagent's conversation is the inside of a call.
  if (access === 'chat' && header.agent) return false;
  return principal === header.owner || (scope !== undefined && hasMetadata(header.metadata, scope));
}

/** Throws the error of a missing session unless the caller owns it or has it in scope, so that a stranger learns nothing. */
export function assertReaches(caller: ICaller | undefined, header: ISessionHeader): void {
  assertValid(caller);
  if (caller && !reaches(caller, header)) throw loadFailureError(header.sessionId, { status: 'missing' });
}

/** The metadata of a session that a caller creates. */
export function stampedMetadata(caller: ICaller | undefined, given: TJsonObject): TJsonObject {
  assertValid(caller);
  return JSON.parse(JSON.stringify({ ...given, ...caller?.scope, ...caller?.metadata }));
}

/** The principal that entries name for a caller's requests. The app's own code has none. */
export function principalOf(caller: ICaller | undefined): string | undefined {
  return caller?.isSession ? undefined : caller?.principal;
}

/** The mode that a caller opens a session in. It throws `forbidden` for one that the caller may not have. */
export function modeFor(caller: ICaller | undefined, options: IOpenSessionOptions): 'drive' | 'observe' {
  const mode = parseArgument(modeSchema, options.mode, 'mode');
  const isObserver = mode === undefined ? caller?.access === 'observe' : mode === 'observe';
  if (isObserver) return 'observe';

  if (caller?.access !== 'chat') assertCallerHas(caller, 'drive', 'drive a session');
  return 'drive';
}

function isAllowed(
  { can, report }: IAccessPolicy,
  { caller, ...request }: Omit<IAccessRequest, 'caller'> & { caller?: ICaller },
): boolean | Promise<boolean> {
  if (!can || !caller || caller.isSession) return true;

  const refuse = (error: unknown): false => {
    report(error);
    return false;
  };
  try {
    const answer = can(structuredClone({ ...request, caller }));
    return answer instanceof Promise ? answer.then((value) => value === true, refuse) : answer === true;
  } catch (error) {
    return refuse(error);
  }
}

/** Throws `forbidden` unless the app's `can` allows a request. It gives a promise only if `can` does, so requests keep their order. */
export function assertCan(
  policy: IAccessPolicy,
  request: Omit<IAccessRequest, 'caller'> & { caller?: ICaller },
): Promise<void> | undefined {
  function assert(answer: boolean): undefined {
    if (!answer) throw createError('forbidden', `This app does not allow the caller this ${request.operation}.`);
  }

  const answer = isAllowed(policy, request);
  return answer instanceof Promise ? answer.then(assert) : assert(answer);
}

/** A page of the sessions that a caller may open. In a list of those that wait, each has its prompts. */
export async function listFor(
  caller: ICaller | undefined,
  source: { list: IInteractiveSessionStore['list']; readPrompts(sessionId: string): Promise<TPrompt[] | undefined> },
  query: ISessionQuery,
  policy: IAccessPolicy,
): Promise<ISessionListingPage> {
  const parsed = parseRequest(sessionQuerySchema, query, 'session query');
  assertValid(caller);
  await assertCan(policy, { caller, operation: 'listSessions', args: parsed });
  if (caller && !caller.scope && (parsed.owner ?? caller.principal) !== caller.principal) return { sessions: [] };

  const within =
    caller &&
    (caller.scope ? { reach: { owner: caller.principal, metadata: caller.scope } } : { owner: caller.principal });
  const page = await source.list({ ...parsed, ...within });
  const sessions: ISessionListing[] = [];

  for (const listing of page.sessions) {
    // A store that does not know a filter must not widen what a caller sees.
    if (caller && !reaches(caller, listing)) continue;
    if (isUnfinishedFork(listing)) continue;
    // A subagent's prompts are answered in its parent, which is listed with them.
    if (parsed.status === 'waiting' && listing.agent && parsed.parentSessionId === undefined) continue;
    if (!(await isAllowed(policy, { caller, operation: 'openSession', args: { mode: 'observe' }, header: listing })))
      continue;

    sessions.push(
      parsed.status === 'waiting' ? { ...listing, prompts: await source.readPrompts(listing.sessionId) } : listing,
    );
  }
  return { ...page, sessions };
}

/** What {@link listFor} needs, from a store. A session that cannot be read is listed without its prompts. */
export function listingSourceOf(store: IInteractiveSessionStore): Parameters<typeof listFor>[1] {
  async function readPrompts(sessionId: string): Promise<TPrompt[] | undefined> {
    try {
      const outcome = await store.load(sessionId);
      return outcome.status === 'valid'
        ? (await restoreSession(store, outcome.record)).state.ledger.prompts
        : undefined;
    } catch (error) {
      if (isHoldfastError(error, 'session_corrupt', 'session_unsupported', 'session_not_found')) return undefined;
      throw error;
    }
  }
  return { list: (query) => store.list(query), readPrompts };
}
