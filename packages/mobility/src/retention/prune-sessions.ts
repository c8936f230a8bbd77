import { listAll, listUnfinishedForks } from '@holdfast/interface/host';
import {
  createError,
  type IErrorData,
  type IInteractiveSessionStore,
  type ISessionListing,
  isHoldfastError,
  parseArgument,
  type TJsonObject,
  toErrorData,
} from '@holdfast/interface/session';
import { canHandOff, type TStoreWithHandOff } from '@holdfast/interface/store';
import { z } from 'zod';
import { checkFamily, closeFamily, listedReasonToKeep, type TFamily, type TKeptReason } from './family.js';

/** Which sessions to delete. At least one filter is needed, and every one that is given must match. */
export interface IPruneOptions {
  /** Only sessions whose last change was before this time, in milliseconds since the epoch. */
  updatedBefore?: number;
  owner?: string;
  /** Each of these keys, of which there must be at least one, must have an equal value. */
  metadata?: TJsonObject;
  /** Only says what would be deleted. */
  dryRun?: boolean;
  /** How many sessions to work on at once: 16 unless given. */
  batchSize?: number;
  /** Called after each batch. Subagents are not counted. If it throws, no more is deleted. */
  onProgress?(progress: { done: number; total: number }): void;
}

/** What was deleted, or would be. */
export interface IPruneReport {
  /** With the sessions of subagents. */
  deleted: string[];
  /** The sessions that match and stay, because they or their subagents have work or have changed too lately. */
  kept: { sessionId: string; reason: TKeptReason }[];
  /** The sessions that match and could not be deleted, as when they or their subagents are damaged or locked. */
  problems: { sessionId: string; error: IErrorData }[];
}

const optionsSchema = z
  .strictObject({
    updatedBefore: z.number().optional(),
    owner: z.string().min(1).optional(),
    // An empty one would match every session, and is what is left of a filter whose value was missing.
    metadata: z
      .record(z.string(), z.json())
      .refine((fields) => Object.keys(fields).length > 0, 'must have a field')
      .optional(),
    dryRun: z.boolean().optional(),
    batchSize: z.int().min(1).max(1000).default(16),
    onProgress: z.function().optional(),
  })
  .refine(
    ({ updatedBefore, owner, metadata }) => (updatedBefore ?? owner ?? metadata) !== undefined,
    'must have a filter: updatedBefore, owner or metadata',
  );

/** The sessions that match, with their subagents. A subagent heads a family only if its parent has gone. */
async function listFamilies(
  store: IInteractiveSessionStore,
  { updatedBefore, owner, metadata }: IPruneOptions,
): Promise<TFamily[]> {
  const list: IInteractiveSessionStore['list'] = (query) => store.list(query);
  const matches = await listAll(list, { updatedBefore, owner, metadata });
  const all = matches.length > 0 ? await listAll(list, { owner }) : [];

  // A session that changes moves in the list, and so may be missed while the pages are read.
  const byId = new Map([...matches, ...all].map((listing) => [listing.sessionId, listing]));
  const subagents = new Map<string, ISessionListing[]>();
  const heads = new Set(matches.map(({ sessionId }) => sessionId));

  for (const listing of byId.values()) {
    const { agent, parentSessionId, sessionId } = listing;
    if (!agent || parentSessionId === undefined) continue;

    const parent = byId.get(parentSessionId);
    if (!parent && (await store.load(parentSessionId)).status === 'missing') continue;

    heads.delete(sessionId);
    if (parent?.owner === listing.owner)
      subagents.set(parentSessionId, [...(subagents.get(parentSessionId) ?? []), listing]);
  }

  const familyOf = (head: ISessionListing): TFamily => [
    head,
    ...(subagents.get(head.sessionId) ?? []).flatMap(familyOf),
  ];
  return matches.filter(({ sessionId }) => heads.has(sessionId)).map(familyOf);
}

/** The unfinished forks of these sessions, and of deleted ones. */
async function listPlaceholders(
  store: IInteractiveSessionStore,
  { updatedBefore = Infinity, owner }: IPruneOptions,
  families: readonly TFamily[],
): Promise<TFamily[]> {
  const matched = new Set(families.flat().map(({ sessionId }) => sessionId));
  const found: TFamily[] = [];

  for (const listing of await listUnfinishedForks(store)) {
    const { sessionId, originSessionId = '', metadata, updatedAt } = listing;
    if (matched.has(sessionId)) continue;

    const mayMatch = updatedAt < updatedBefore && (owner === undefined || owner === metadata.forkOwner);
    if (matched.has(originSessionId) || (mayMatch && (await store.load(originSessionId)).status === 'missing'))
      found.push([listing]);
  }
  return found;
}

async function pruneFamily(
  store: TStoreWithHandOff,
  family: TFamily,
  { updatedBefore, dryRun }: IPruneOptions,
  report: IPruneReport,
): Promise<void> {
  const sessionId = family[0]?.sessionId ?? '';

  try {
    const reason =
      listedReasonToKeep(family, updatedBefore) ?? (await (dryRun ? checkFamily : closeFamily)(store, family));
    if (reason) return void report.kept.push({ sessionId, reason });

    // Subagents go first, so that a crash leaves no orphan.
    for (const member of family.toReversed()) {
      if (!dryRun) await store.delete(member.sessionId);
      report.deleted.push(member.sessionId);
    }
  } catch (error) {
    const isGone = isHoldfastError(error, 'session_not_found') && error.details?.sessionId === sessionId;
    if (!isGone) report.problems.push({ sessionId, error: toErrorData(error) });
  }
}

/**
 * Deletes the sessions that match, each with its subagents, and never one that has work or is open. It is safe beside
 * running hosts. After a crash, run it again.
 */
export async function pruneSessions(store: IInteractiveSessionStore, options: IPruneOptions): Promise<IPruneReport> {
  const { batchSize } = parseArgument(optionsSchema, options, 'options of pruneSessions');
  if (!canHandOff(store))
    throw createError('capability_unavailable', 'This store cannot be pruned, because it has no hand-off marks.');

  const matches = await listFamilies(store, options);
  const families = [...matches, ...(await listPlaceholders(store, options, matches))];
  const report: IPruneReport = { deleted: [], kept: [], problems: [] };

  for (let start = 0; start < families.length; start += batchSize) {
    const batch = families.slice(start, start + batchSize);
    await Promise.all(batch.map((family) => pruneFamily(store, family, options, report)));
    options.onProgress?.({ done: start + batch.length, total: families.length });
  }
  return report;
}
