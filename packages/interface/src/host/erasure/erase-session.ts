import { createError } from '../../base/errors.js';
import { entriesOf } from '../../session/log/commits.js';
import { stampEntries, type TEntry } from '../../session/log/entries.js';
import type { ISessionHeader } from '../../session/log/header.js';
import { makeCommit } from '../../session/plan/make-commit.js';
import { upgradeFormat } from '../../session/plan/upgrade-format.js';
import type { ICommit, ICommitWrite, IInteractiveSessionStore, ISessionWriter } from '../../session/ports/store.js';
import { loadRecord } from '../../session/ports/store.js';
import { fold } from '../../session/state/fold.js';
import { foldCommits, type IRestoredSession } from '../../session/state/restore.js';
import { initialState } from '../../session/state/state.js';
import { endAlteredWork } from './end-altered-work.js';
import { findFiles } from './erased-files.js';
import { findMessages, type IErasedMessages } from './erased-messages.js';
import { LogEraser } from './log-eraser.js';
import { TextEraser } from './text-eraser.js';
import { someText } from './walk.js';

/** What to erase, with the messages as they were found in the session that the request named. */
export interface IErasure {
  sessionId: string;
  texts: readonly string[];
  hashes: readonly string[];
  messages: IErasedMessages;
}

/** A whole session, validated. */
export interface IWholeLog {
  header: ISessionHeader;
  commits: ICommit[];
  entries: TEntry[];
}

/** Where a session holds what is to be erased, and the session without it. */
export interface IErasurePlan {
  places: string[];
  kept: string[];
  log: IWholeLog;
  header: ISessionHeader;
  writes: ICommitWrite[];
  eraser: TextEraser;
}

/** A session whose log has been rewritten. Its watchers get the state `erased`, and then the commit that leads to `after`. */
export interface IRewritten {
  erased: IRestoredSession;
  entries: TEntry[];
  after: Required<IRestoredSession>;
  /** Takes the same texts out of what a process that is still running has yet to store. */
  eraseText(text: string): string;
}

/** Reads all of a session, with no lock. */
export async function readWholeLog(store: IInteractiveSessionStore, sessionId: string): Promise<IWholeLog> {
  const { header } = await loadRecord(store, sessionId);
  const commits: ICommit[] = [];

  for await (const commit of store.readCommits(sessionId)) commits.push(commit);
  return { header, commits, entries: commits.flatMap((commit) => entriesOf(sessionId, commit)) };
}

/** The same words in a session that never had to do with a message are no copy of it. */
function mayHoldCopies({ header, entries }: IWholeLog, { sessionId, messages }: IErasure): boolean {
  if (messages.texts.length + messages.hashes.length === 0) return false;
  return someText([header, entries], (text) => text === sessionId || messages.messageIds.has(text));
}

/** Callers choose the ids of loaded messages, so outside a fork a copy must also say the same. */
function findCopies({ entries }: IWholeLog, { said }: IErasedMessages): IErasedMessages {
  const isFork = entries.some((entry) => entry.type === 'branch_event' && entry.kind === 'fork');
  const same = [...findMessages(entries, [...said.keys()]).said].filter(
    ([id, text]) => said.has(id) && (isFork || said.get(id) === text),
  );
  return findMessages(
    entries,
    same.map(([id]) => id),
  );
}

/** Works out what an erasure changes in one session. It stores nothing. */
export async function planErasure(
  store: IInteractiveSessionStore,
  sessionId: string,
  erasure: IErasure,
): Promise<IErasurePlan> {
  const log = await readWholeLog(store, sessionId);
  const isLinked = mayHoldCopies(log, erasure);
  const { texts } = erasure;
  const hashes = [...erasure.hashes, ...(isLinked ? erasure.messages.hashes : [])];

  const messages = sessionId === erasure.sessionId ? erasure.messages : findCopies(log, erasure.messages);

  const eraser = new TextEraser(texts);
  const copyEraser = new TextEraser([...texts, ...(isLinked ? erasure.messages.texts : [])]);
  const files = await findFiles(store, sessionId, log.commits, {
    hashes,
    eraser: texts.length > 0 ? eraser : undefined,
  });
  const logEraser = new LogEraser({ eraser, copyEraser, messages, files });
  const header = logEraser.eraseHeader(log.header);
  const writes = logEraser.eraseCommits(header, log.commits);

  const places = [
    ...logEraser.places,
    ...Array.from(files.replacements.keys(), (hash) => `the file ${hash.slice(0, 8)}`),
  ];
  const names = [...hashes, ...messages.messageIds];

  for await (const { location, text } of store.readLeftovers?.(sessionId) ?? []) {
    const holds =
      text === undefined ||
      copyEraser.mayHold(text) ||
      copyEraser.holdsHalf(text) ||
      names.some((name) => `${location}${text}`.includes(name));
    if (holds) places.push(location);
  }

  const kept = [...logEraser.kept, ...files.unreadable.map((hash) => `the file ${hash.slice(0, 8)}, which is damaged`)];
  return { places, kept, log, header, writes, eraser };
}

/** Stores a plan that was made under the session's lock, in one step with the record of it and the end of the work that it alters. */
export async function applyErasure(
  writer: Pick<ISessionWriter, 'rewrite'>,
  { log, header, writes, places, eraser }: IErasurePlan,
  { by, at }: { by: string | undefined; at: number },
): Promise<IRewritten> {
  if (!writer.rewrite) throw createError('capability_unavailable', 'This store cannot erase.');

  const before = fold(initialState(log.header), log.entries);
  const erased = await foldCommits(
    { state: initialState(header) },
    writes.map(({ commit }) => commit),
  );

  const drafts = [
    ...upgradeFormat(erased.state),
    { type: 'erasure' as const, by, count: places.length },
    ...endAlteredWork(before, erased.state),
  ];
  const entries = stampEntries(JSON.parse(JSON.stringify(drafts)), erased.state.seq, at);
  const state = fold(erased.state, entries);
  const commit = makeCommit({ id: crypto.randomUUID(), at, before: erased.state, after: state, entries });

  await writer.rewrite(header, [...writes, { commit }]);
  return {
    erased,
    entries,
    after: { state, lastCommit: { seq: commit.seq, id: commit.id } },
    eraseText: (text) => eraser.erase(text),
  };
}
