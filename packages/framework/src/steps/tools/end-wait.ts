import { endedTasks } from '@holdfast/interface/internal';
import type { IOpenCall, ISessionState, TEntryDraft, TWait } from '@holdfast/interface/log';
import type { TJson, TWaitResult } from '@holdfast/interface/session';
import { describeIssues } from '@holdfast/interface/session';
import { storedValidator } from '../../kernel/stored-validator.js';

/** What is wrong with a signal's payload for a wait, if anything is. */
export function problemWithSignal(wait: TWait, payload: TJson): string | undefined {
  const schema = wait.type === 'signal' ? wait.schema : undefined;
  const error = schema && storedValidator(schema, "signal's schema").safeParse(payload).error;
  return error && describeIssues(error);
}

/** The entries that end a suspended call's wait, for a time, a signal or tasks. There are none if another call took its signal. */
export function endWait({ ledger }: ISessionState, turnId: string, call: IOpenCall, now: number): TEntryDraft[] {
  const { callId, toolName, suspension } = call;
  const wait = suspension?.wait;
  const answer = (result: TWaitResult): TEntryDraft[] => [{ type: 'tool_answered', turnId, callId, toolName, result }];

  if (wait?.type === 'tasks') return answer({ type: 'tasks', tasks: endedTasks(ledger.tasks, wait) ?? [] });
  if (wait?.type !== 'signal') return answer({ type: 'time' });

  const signal = ledger.signals.find(({ key }) => key === wait.key);
  if (!signal) return (wait.until ?? Infinity) <= now ? answer({ type: 'time' }) : [];

  const problem = problemWithSignal(wait, signal.payload);
  if (problem === undefined) return answer({ type: 'signal', ...signal });

  const message = `The signal "${signal.key}" came before ${toolName} waited for it, and does not fit: ${problem}. The call still waits.`;
  return [
    { type: 'signal_refused', signalId: signal.signalId, problem },
    { type: 'warning', turnId, code: 'signal_refused', message },
  ];
}
