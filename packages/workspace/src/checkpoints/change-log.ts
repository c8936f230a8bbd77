import { ERASED, type TEntry } from '@holdfast/interface/log';
import {
  type ISessionContext,
  type IValueDefinition,
  parseArgument,
  type TValueChange,
  valueChange,
} from '@holdfast/interface/session';
import { z } from 'zod';
import type { ISnapshot } from '../files/snapshot.js';
import { judgeByRules } from '../judging/file-rules.js';
import type { ILocation } from '../judging/locations.js';

/** What a path holds. The mode, where it is known, also says whether that is a file, a symlink or a folder. */
export interface IPathState extends ISnapshot {
  mode?: number;
}

/** Stands in the place of a digest for a folder, and for content that was not read. */
export const FOLDER = 'folder';
export const UNREAD = 'unread';

const unkeptSchema = z.enum([
  'secret',
  'protected',
  'ignored',
  'large',
  'unreadable',
  'background',
  'replacement',
  'moved',
]);

/** Why a change cannot be taken back. */
export type TUnkept = z.infer<typeof unkeptSchema>;

const changeSchema = z.object({
  path: z.string(),
  /** Digests, or `null` for no file. */
  before: z.string().nullable(),
  after: z.string().nullable(),
  /** The blob that holds the old content, if it could be kept. */
  copy: z.string().optional(),
  /** With the bits for the type. `write` and `edit` change no mode, and record none. */
  beforeMode: z.int().optional(),
  afterMode: z.int().optional(),
  /** The id of the command that made it. */
  command: z.string().optional(),
  /** Set for a change that was only seen, so that a rewind can name it. */
  unkept: unkeptSchema.optional(),
});

/** A change to a path. Any but a command's is recorded before it is made, so it may never have happened. */
export interface IChange extends z.infer<typeof changeSchema> {}

/**
 * The state holds only the latest change, and the session's log has each one as a `value_change`. Restores are changes
 * too, which is what makes a branch that was left reachable.
 */
const lastChange: IValueDefinition<IChange | null> = {
  name: 'workspace.file-change',
  schema: changeSchema.nullable(),
  default: null,
  scope: 'ledger',
};

/** Release 0.1 stored each change in a blob, and that blob's hash in this value. Some of those blobs hold no change. */
const BLOB_POINTER = 'workspace.latest-change';
const blobRecordSchema = z.object({ change: changeSchema.optional() });

/** Whether an erasure has taken a path or a hash, or part of one. It leaves zeros for the hash of a blob that it drops. */
export function isErased(value: string | null | undefined): boolean {
  return typeof value === 'string' && (value.includes(ERASED) || /^0{64}$/.test(value));
}

/** The entry that records a change. */
export function entryOfChange(change: IChange): TValueChange {
  return valueChange(lastChange, change);
}

/** Whether a path's content can be stored. Whoever can drive a session can read its blobs. */
export function canKeep({ subject }: ILocation, { bytes }: IPathState, context: ISessionContext): boolean {
  return bytes !== undefined && judgeByRules('read', subject, context) !== 'deny';
}

/** Keeps a copy of what a path holds, and records that it is about to hold something else. */
export async function recordChange(
  location: ILocation,
  before: IPathState,
  after: IPathState,
  context: ISessionContext,
): Promise<void> {
  const copy = before.bytes && canKeep(location, before, context) ? await context.saveBlob(before.bytes) : undefined;

  const modes = { beforeMode: before.mode, afterMode: after.mode };
  await context.setValue(lastChange, {
    path: location.path,
    before: before.digest,
    after: after.digest,
    copy,
    ...modes,
  });
}

/** The change that an entry records, if it does. */
export async function changeIn(entry: TEntry, readBlob: ISessionContext['readBlob']): Promise<IChange | undefined> {
  if (entry.type !== 'value_change') return undefined;

  const label = 'record of a file change';
  if (entry.name === lastChange.name) return parseArgument(changeSchema, entry.value, label);
  if (entry.name !== BLOB_POINTER) return undefined;

  const hash = parseArgument(z.string(), entry.value, label);
  if (isErased(hash)) return { path: ERASED, before: null, after: null };

  const blob = await readBlob(hash);
  return parseArgument(blobRecordSchema, JSON.parse(Buffer.from(blob).toString()), label).change;
}
