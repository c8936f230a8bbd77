import { type IRewind, type ISessionContext, type IValueDefinition, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import { digestOf, type ISnapshot } from '../files/snapshot.js';
import type { ILocation } from '../judging/locations.js';
import { isReadDenied } from '../tools/workspace.js';

const hashSchema = z.string().nullable();

const changeSchema = z.object({
  path: z.string(),
  /** Digests, or `null` for no file. */
  before: hashSchema,
  after: hashSchema,
  /** The blob that holds the old content, if it could be kept. */
  copy: z.string().optional(),
});

/** A change to a file. It is recorded before it is made, so it may never have happened. */
export interface IChange extends z.infer<typeof changeSchema> {}

/**
 * The log is a chain of blobs in order of time, so the session's state holds two hashes however long it grows.
 * Restores are changes too, which is what makes a branch that was left reachable.
 */
const recordSchema = z.object({
  previous: hashSchema,
  change: changeSchema.optional(),
  checkpointId: z.string().optional(),
});

type TRecord = z.infer<typeof recordSchema>;

const pointer = { schema: hashSchema, default: null };

const latest: IValueDefinition<string | null> = { ...pointer, name: 'workspace.latest-change', scope: 'ledger' };

/** It is rewound, so at a checkpoint it says how far the log had come. */
const position: IValueDefinition<string | null> = { ...pointer, name: 'workspace.change-position', scope: 'branch' };

async function append(
  content: Omit<TRecord, 'previous'>,
  pointers: readonly IValueDefinition<string | null>[],
  context: ISessionContext,
): Promise<void> {
  const record: TRecord = { previous: context.getValue(latest), ...content };
  const hash = await context.saveBlob(Buffer.from(JSON.stringify(record)));

  await Promise.all(pointers.map((value) => context.setValue(value, hash)));
}

/** Describes how a file is about to get these bytes or, without any, be removed, and keeps a copy of it. */
export async function prepareChange(
  location: ILocation,
  before: ISnapshot,
  bytes: Uint8Array | undefined,
  context: ISessionContext,
): Promise<IChange> {
  // Whoever can observe a session can read its blobs.
  const copy = before.bytes && !isReadDenied(location, context) ? await context.saveBlob(before.bytes) : undefined;

  return { path: location.path, before: before.digest, after: bytes ? digestOf(bytes) : null, copy };
}

/** Records a change that a tool is about to make. */
export function recordChange(change: IChange, context: ISessionContext): Promise<void> {
  return append({ change }, [latest, position], context);
}

/** Records a change that a rewind is about to make. The branch that is being left keeps its position. */
export function recordRestore(change: IChange, context: ISessionContext): Promise<void> {
  return append({ change }, [latest], context);
}

/** After a rewind or a fork the position is out of date, so the next turn's checkpoint is marked in the log itself. */
export async function markCheckpoint(checkpointId: string, context: ISessionContext): Promise<void> {
  if (context.getValue(position) === context.getValue(latest)) return;
  await append({ checkpointId }, [latest, position], context);
}

/** The changes since a checkpoint for each path, the latest first. */
export async function changesSince(rewind: IRewind, context: ISessionContext): Promise<Map<string, IChange[]>> {
  const changes = new Map<string, IChange[]>();
  const end = rewind.getValue(position);
  let hash = context.getValue(latest);

  while (hash !== null && hash !== end) {
    const json: unknown = JSON.parse(Buffer.from(await context.readBlob(hash)).toString());
    const { previous, change, checkpointId } = parseArgument(recordSchema, json, 'record of a file change');
    if (checkpointId === rewind.checkpointId) break;

    if (change) changes.set(change.path, [...(changes.get(change.path) ?? []), change]);
    hash = previous;
  }
  return changes;
}
