import { type IClock, systemClock } from '../../base/clock.js';
import { createError, isHoldfastError, isTransientError, parseRequest, toErrorData } from '../../base/errors.js';
import { assertSessionId } from '../../base/ids.js';
import type { ISessionHeader } from '../../session/log/header.js';
import { erasureRequestSchema, type IErasureRequest, type IErasureResult } from '../../session/ports/erasure.js';
import type { ICaller } from '../../session/ports/host.js';
import {
  type IInteractiveSessionStore,
  type ISessionWriter,
  loadFailureError,
  loadRecord,
} from '../../session/ports/store.js';
import { assertCallerHas, assertCan, assertReaches, type IAccessPolicy, principalOf, reaches } from '../callers.js';
import { isPlaceholderHeader } from '../fork-placeholder.js';
import {
  applyErasure,
  type IErasure,
  type IErasurePlan,
  type IRewritten,
  planErasure,
  readWholeLog,
} from './erase-session.js';
import { findMessages } from './erased-messages.js';
import { listOthers } from './other-sessions.js';

const MAX_PLACES = 100;

/** Work that was under way may store the text again while it is being erased. */
const MAX_ROUNDS = 3;

const LEAST_LINE_LENGTH = 20;

/** Tools number the lines of a file, and diffs mark them, so each long line of a text is looked for by itself too. */
export function withItsLines(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim());
  return [text, ...lines.filter((line) => line.length >= LEAST_LINE_LENGTH)];
}

/** Rewrites a session through its writer. It gives nothing if there was nothing to change. */
export type TRewrite = (writer: Pick<ISessionWriter, 'rewrite'>) => Promise<IRewritten | undefined>;

/** What an erasure needs of a host. With only a store, it changes the sessions that no process has open. */
export interface IErasingHost {
  store: IInteractiveSessionStore;
  clock?: IClock;
  policy?: IAccessPolicy;
  /** Runs a rewrite while nothing else writes to the session, and then brings its watchers up to date. */
  rewriteSession?(sessionId: string, rewrite: TRewrite): Promise<unknown>;
  /** Resolves once the forks that the host is storing now are in the store. */
  waitForForks?(): Promise<unknown>;
}

/** Runs a rewrite under a session's lock. Throws `session_locked` if it has a writer. */
export async function rewriteStored(
  store: IInteractiveSessionStore,
  sessionId: string,
  rewrite: TRewrite,
): Promise<IRewritten | undefined> {
  const outcome = await store.open(sessionId);
  if (outcome.status !== 'valid') throw loadFailureError(sessionId, outcome);

  try {
    return await rewrite(outcome.writer);
  } finally {
    await outcome.writer.close();
  }
}

/** Erases from a session and from the others of its owner, as far as a caller reaches. It is a host's `erase`. */
export async function eraseFor(
  caller: ICaller | undefined,
  host: IErasingHost,
  sessionId: string,
  request: IErasureRequest,
): Promise<IErasureResult> {
  const { store, clock = systemClock, policy } = host;
  const { rewriteSession = (id: string, rewrite: TRewrite) => rewriteStored(store, id, rewrite) } = host;

  assertCallerHas(caller, 'admin', 'erase');
  assertSessionId(sessionId);
  const {
    texts = [],
    hashes = [],
    messageIds = [],
    dryRun = false,
  } = parseRequest(erasureRequestSchema, request, 'erasure');
  if (!store.readLeftovers) throw createError('capability_unavailable', 'This store cannot erase.');

  const assertAllowed = async (header: ISessionHeader): Promise<void> =>
    policy && assertCan(policy, { caller, operation: 'erase', args: { dryRun }, header });

  const { header } = await loadRecord(store, sessionId);
  assertReaches(caller, header);
  await assertAllowed(header);

  const { missing, ...messages } = findMessages(
    messageIds.length > 0 ? (await readWholeLog(store, sessionId)).entries : [],
    messageIds,
  );
  if (missing.length > 0)
    throw createError('invalid_argument', `Session "${sessionId}" has no message or turn "${missing[0]}".`);

  const erasure: IErasure = { sessionId, texts: texts.flatMap(withItsLines), hashes, messages };
  const found = new Map<string, IErasureResult['sessions'][number]>();
  const problems = new Map<string, IErasureResult['problems'][number]>();

  /** A placeholder is locked while its fork is being made, and may have become that fork since its header was read. */
  async function planSettled(id: string): Promise<IErasurePlan> {
    const plan = await planErasure(store, id, erasure);
    if (dryRun || !isPlaceholderHeader(plan.log.header)) return plan;

    if (plan.log.commits.length === 0) await rewriteStored(store, id, async () => undefined);
    return planErasure(store, id, erasure);
  }

  async function eraseIn({ sessionId: id, createdAt }: ISessionHeader): Promise<void> {
    let plan = await planSettled(id);
    const places = dryRun ? plan.places : [];

    // It is another session than the one that was listed and allowed.
    if (plan.log.header.createdAt !== createdAt) {
      if (caller && !reaches(caller, plan.log.header)) return;
      await assertAllowed(plan.log.header);
    }

    async function rewrite(writer: Pick<ISessionWriter, 'rewrite'>): Promise<IRewritten | undefined> {
      const locked: IErasurePlan = await planErasure(store, id, erasure);
      if (locked.places.length === 0) return undefined;

      const rewritten = await applyErasure(writer, locked, { by: principalOf(caller), at: clock.now() });
      for (const place of locked.places) places.push(place);
      return rewritten;
    }

    try {
      for (let round = 0; !dryRun && plan.places.length > 0; round++) {
        if (round === MAX_ROUNDS)
          throw createError('session_busy', `Session "${id}" keeps storing it. Stop its work, and erase again.`);

        await rewriteSession(id, rewrite);
        plan = await planErasure(store, id, erasure);
      }
    } finally {
      const earlier = found.get(id);
      const count = (earlier?.count ?? 0) + places.length;
      const listed = [...(earlier?.places ?? []), ...places].slice(0, MAX_PLACES);
      if (count + plan.kept.length > 0)
        found.set(id, { sessionId: id, count, places: listed, kept: plan.kept.slice(0, MAX_PLACES) });
    }
  }

  let mayPass = false;

  async function attempt(id: string, work: () => Promise<void>): Promise<void> {
    problems.delete(id);
    await work().catch((error: unknown) => {
      if (isHoldfastError(error, 'session_not_found')) return;
      mayPass ||= isHoldfastError(error) && isTransientError(error) && (error.details?.reason ?? 'writer') === 'writer';
      problems.set(id, { sessionId: id, error: toErrorData(error) });
    });
  }

  /** When each other session had last changed, as it was read. */
  const seen = new Map<string, number>();

  async function eraseInOthers(): Promise<void> {
    for (const listing of await listOthers(store, header)) {
      const { sessionId: id, updatedAt, status } = listing;
      const isUnchanged = seen.get(id) === updatedAt && status !== 'running';
      if (isUnchanged || (caller && !reaches(caller, listing))) continue;

      if (status !== undefined) seen.set(id, updatedAt);
      await attempt(id, () => assertAllowed(listing).then(() => eraseIn(listing)));
    }
  }

  await eraseInOthers();

  // What a message said is known only from this session, so it stays there until no other session needs another try.
  await attempt(sessionId, async () => {
    if (!mayPass || dryRun || messageIds.length === 0) return eraseIn(header);
    throw createError(
      'session_busy',
      `Session "${sessionId}" is unchanged until its copies are erased. Erase again once they can be.`,
    );
  });

  // Until a session was clean, by this erasure or by one beside it, it could still be forked or send the text on.
  for (let known = -1; !dryRun && known < found.size; ) {
    known = found.size;
    await host.waitForForks?.();
    await eraseInOthers();
  }

  // This is done even if nothing was found, since an earlier erasure may have been cut short before it.
  if (!dryRun) {
    await store.wipe?.().catch((error: unknown) => {
      if (!problems.has(sessionId)) problems.set(sessionId, { sessionId, error: toErrorData(error) });
    });
  }

  const sessions = [...found.values()];
  const isComplete = problems.size === 0 && sessions.every(({ kept }) => kept.length === 0);
  return { sessions, problems: [...problems.values()], isComplete };
}
