import { originOf, runningTasks } from '@holdfast/interface/internal';
import type { ISessionState, TEntryDraft } from '@holdfast/interface/log';
import type { Senders } from '../../kernel/senders.js';
import type { TParts } from '../../kernel/session-runtime.js';
import { startJob } from '../../kernel/start-job.js';
import { tellParent } from './reports.js';
import { processLabel, runProcess } from './run-process.js';
import { advanceLoop } from './schedule.js';

/** The next thing that background work needs stored, if there is one. */
export function backgroundDue(state: ISessionState, senders: Senders, now: number): TEntryDraft[] {
  for (const task of runningTasks(state)) {
    // A firing that had to wait for its context would hold up every other turn.
    const mayAdvance = task.kind === 'scheduled' && (!senders.isLost(task.origin) || now >= task.expiresAt);
    const drafts = mayAdvance ? advanceLoop(state, task, now) : [];
    if (drafts.length > 0) return drafts;
  }
  return tellParent(state);
}

/** Starts the process tasks that this process is not running yet. */
export function startProcesses(runtime: TParts<'journal' | 'jobs' | 'senders' | 'setup' | 'processInputs'>): void {
  for (const task of runningTasks(runtime.journal.head)) {
    if (task.kind !== 'process') continue;

    const origin = originOf(runtime.journal.head, task.taskId, task);
    startJob(runtime, { ...processLabel(task.taskId), origin }, (scope) => runProcess(runtime, task, scope));
  }
}
