import type { ITaskLogPage } from '../../execution/tasks.js';
import { taskNotFound } from '../../execution/waiting.js';
import { entriesOf, messageAddedBy, taskKey } from '../../session/log/commits.js';
import type { TEntry } from '../../session/log/entries.js';
import type { IInteractiveSessionStore } from '../../session/ports/store.js';
import type { TLogQuery } from './history.js';
import { renderConversation } from './render-conversation.js';

const DEFAULT_LENGTH = 20_000;

interface ILogSource {
  sessionId: string;
  from: number;
  textOf(entry: TEntry): string;
  isLast?(entry: TEntry): boolean;
}

/** A page ends with a whole commit, so its cursor is where the next commit starts. */
async function readPage(store: IInteractiveSessionStore, source: ILogSource, limit: number): Promise<ITaskLogPage> {
  const { sessionId, from } = source;
  const page = { text: '', cursor: from, isAtEnd: true };

  for await (const commit of store.readCommits(sessionId, { from })) {
    if (page.text.length >= limit) return { ...page, isAtEnd: false };

    const entries = entriesOf(sessionId, commit);
    page.text += entries.map(source.textOf).join('');
    page.cursor = commit.seq + entries.length;
    if (entries.some((entry) => source.isLast?.(entry))) break;
  }
  return page;
}

function conversationText(entry: TEntry): string {
  const message = messageAddedBy(entry);
  return message ? `${renderConversation([message])}\n\n` : '';
}

/** An agent's log is its session's conversation. That of any other task is in this session's own log. */
export const readBackgroundTaskLog: TLogQuery<'readBackgroundTaskLog'> = async (
  { taskId, cursor, limit = DEFAULT_LENGTH },
  { store, state },
) => {
  const { sessionId, owner } = state.header;
  const commit = await store.findCommit(sessionId, taskKey(taskId));
  const started = (commit ? entriesOf(sessionId, commit) : []).flatMap((entry) =>
    entry.type === 'task_start' ? [entry.task] : [],
  );
  const task = started.find((candidate) => candidate.taskId === taskId);
  if (!commit || !task) throw taskNotFound(taskId);

  if (task.kind !== 'agent') {
    const source: ILogSource = {
      sessionId,
      from: cursor ?? commit.seq,
      textOf: (entry) => (entry.type === 'task_output' && entry.taskId === taskId ? entry.text : ''),
      isLast: (entry) => entry.type === 'task_end' && entry.taskId === taskId,
    };
    return readPage(store, source, limit);
  }

  const from = cursor ?? 1;
  const child = await store.load(task.sessionId);
  const isAbsent = child.status === 'missing' || (child.status === 'valid' && child.record.header.owner !== owner);
  return isAbsent
    ? { text: '', cursor: from, isAtEnd: true }
    : readPage(store, { sessionId: task.sessionId, from, textOf: conversationText }, limit);
};
