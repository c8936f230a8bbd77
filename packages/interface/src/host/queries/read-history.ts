import { toBase64 } from '../../base/bytes.js';
import { createError } from '../../base/errors.js';
import { hasAccess } from '../../session/contract/access.js';
import { entriesOf } from '../../session/log/commits.js';
import type { TEntry } from '../../session/log/entries.js';
import type { TMessage } from '../../session/log/messages.js';
import type { IInteractiveSessionStore } from '../../session/ports/store.js';
import type { ISessionState } from '../../session/state/state.js';
import type { IStoredLog, TLogQuery } from './history.js';

type TPart = TMessage['content'][number];

const DEFAULT_LIMIT = 200;

export const readHistory: TLogQuery<'readHistory'> = async (
  { before = Infinity, limit = DEFAULT_LIMIT },
  { store, state },
) => {
  const { sessionId } = state.header;
  const to = Math.min(before - 1, state.seq);
  const entries: TEntry[] = [];

  // A range finds only the commits that start in it, so it widens until it has found one.
  for (let width = limit; entries.length === 0 && to > 0; width *= 2) {
    const from = Math.max(1, to - width + 1);
    for await (const commit of store.readCommits(sessionId, { from, to })) {
      for (const entry of entriesOf(sessionId, commit)) if (entry.seq <= to) entries.push(entry);
    }
    if (from === 1) break;
  }

  const first = entries[0]?.seq ?? 1;
  return first > 1 ? { entries, before: first } : { entries };
};

/** The entries before one, the latest first. */
export async function* readBackwards(log: IStoredLog, seq: number): AsyncGenerator<TEntry> {
  for (let before: number | undefined = seq; before !== undefined; ) {
    const page = await readHistory({ before }, log);
    yield* page.entries.toReversed();
    before = page.before;
  }
}

function blobNotFound(sessionId: string, hash: string): Error {
  return createError('blob_not_found', `Session "${sessionId}" has no file ${hash}.`);
}

/** The bytes of one of a session's files. Throws `blob_not_found`. */
export async function readBlobOf(
  store: IInteractiveSessionStore,
  { header }: ISessionState,
  hash: string,
): Promise<Uint8Array> {
  const bytes = await store.getBlob(header.sessionId, hash);
  if (bytes) return bytes;

  throw blobNotFound(header.sessionId, hash);
}

/** Only these places count. Anyone could put something that looks like a file into a call's arguments. */
function partsIn(entry: TEntry): readonly TPart[] {
  if (entry.type === 'turn_queued') return entry.attachments ?? [];
  if (entry.type === 'branch_event') return entry.conversation.messages.flatMap<TPart>(({ content }) => content);
  return 'message' in entry && typeof entry.message === 'object' ? entry.message.content : [];
}

/** Whether a file is attached to a message, now or earlier. Any other is an extension's, such as the copy for a rewind. */
async function isAttached(log: IStoredLog, hash: string): Promise<boolean> {
  const isIn = (parts: readonly TPart[]): boolean => parts.some((part) => part.type === 'file' && part.hash === hash);
  if (log.state.branch.messages.some(({ content }) => isIn(content))) return true;

  for await (const entry of readBackwards(log, log.state.seq + 1)) if (isIn(partsIn(entry))) return true;
  return false;
}

/** A caller who cannot drive the session gets only the files of its conversation. */
export const readBlob: TLogQuery<'readBlob'> = async ({ hash }, { store, state, caller }) => {
  const bytes = await readBlobOf(store, state, hash);
  const mayRead = !caller || hasAccess(caller.access, 'drive') || (await isAttached({ store, state }, hash));
  if (!mayRead) throw blobNotFound(state.header.sessionId, hash);

  return { data: toBase64(bytes) };
};
