import type { TEntry } from '@holdfast/interface/log';
import type { Evidence } from '../world/evidence.js';
import type { ILog } from '../world/logs.js';

/** The piece of work that an entry begins or ends. */
function workOf(entry: TEntry): { kind: string; id: string; isEnd: boolean } | undefined {
  switch (entry.type) {
    case 'turn_queued':
    case 'turn_end':
      return { kind: 'turn', id: entry.turnId, isEnd: entry.type === 'turn_end' };
    case 'permission_request':
    case 'ask_request':
    case 'prompt_resolved':
      return { kind: 'prompt', id: entry.promptId, isEnd: entry.type === 'prompt_resolved' };
    case 'compact_requested':
    case 'compact_start':
      return { kind: 'compaction', id: entry.compactionId, isEnd: false };
    case 'compact':
    case 'compact_failed':
      return { kind: 'compaction', id: entry.compactionId, isEnd: true };
    case 'operation_requested':
      return { kind: 'operation', id: entry.operation.operationId, isEnd: false };
    case 'operation_end':
      return { kind: 'operation', id: entry.operationId, isEnd: true };
    case 'task_start':
      return { kind: 'task', id: entry.task.taskId, isEnd: false };
    case 'task_end':
      return { kind: 'task', id: entry.taskId, isEnd: true };
    case 'outbox_added':
      return { kind: 'delivery', id: entry.item.itemId, isEnd: false };
    case 'outbox_done':
      return { kind: 'delivery', id: entry.itemId, isEnd: true };
    default:
      return undefined;
  }
}

/** What a log has begun and not ended. It does not use the product's fold, which could be wrong in the same way. */
export function unfinishedWork({ sessionId, entries }: ILog, evidence: Evidence): string[] {
  const open = new Set<string>();

  for (const work of entries.map(workOf)) {
    if (!work || evidence.wasDestroyed(sessionId, work.id)) continue;

    const name = `${work.kind} ${work.id} in ${sessionId}`;
    if (work.isEnd) open.delete(name);
    else open.add(name);
  }

  return [...open];
}

/** The sessions that a log's unfinished work waits for. */
function awaitedSessions({ sessionId, entries }: ILog, unfinished: string[]): string[] {
  return entries.flatMap((entry) => {
    if (entry.type === 'tool_suspended' && entry.wait.type === 'turn')
      return unfinished.includes(`turn ${entry.turnId} in ${sessionId}`) ? [entry.wait.sessionId] : [];
    // Its queue may be full.
    if (entry.type === 'outbox_added' && entry.item.operation === 'submit')
      return unfinished.includes(`delivery ${entry.item.itemId} in ${sessionId}`) ? [entry.item.to] : [];
    if (entry.type === 'task_start' && entry.task.kind === 'agent')
      return unfinished.includes(`task ${entry.task.taskId} in ${sessionId}`) ? [entry.task.sessionId] : [];
    return [];
  });
}

/** The unfinished work that needs nobody: its session has no open prompt, is not `excused`, and waits for none that is. */
export function strandedWork(logs: readonly ILog[], evidence: Evidence, excused: readonly string[]): string[] {
  const sessions = logs.map((log) => {
    const unfinished = unfinishedWork(log, evidence);
    return { sessionId: log.sessionId, unfinished, awaited: awaitedSessions(log, unfinished) };
  });
  const asking = sessions.filter(({ unfinished }) => unfinished.some((work) => work.startsWith('prompt ')));
  const blocked = new Set([...excused, ...asking.map(({ sessionId }) => sessionId)]);

  for (const blockedId of blocked) {
    for (const { sessionId, awaited } of sessions) if (awaited.includes(blockedId)) blocked.add(sessionId);
  }
  return sessions.filter(({ sessionId }) => !blocked.has(sessionId)).flatMap(({ unfinished }) => unfinished);
}
