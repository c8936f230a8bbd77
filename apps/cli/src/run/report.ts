import { describeStopReason } from '@holdfast/interface/log';
import type { IUsage } from '@holdfast/interface/model';
import {
  type IErrorData,
  type ITurnHandle,
  type ITurnWarning,
  isHoldfastError,
  type TSessionEvent,
  type TStopReason,
  toErrorData,
} from '@holdfast/interface/session';
import type { IOutputFlags } from '../program/flags.js';
import { note, print, printJson } from '../terminal/output.js';
import { describeProgress } from '../terminal/wording.js';
import type { IDeniedCall } from './unattended.js';

/** What became of a turn. A suspended one has no outcome yet, and goes on when its session is next opened. */
export type TTurnReport = { turnId: string } & (
  | {
      status: 'finished';
      stopReason: TStopReason;
      reason?: string;
      response: string;
      usage: IUsage;
      warnings?: ITurnWarning[];
    }
  | { status: 'failed'; error: IErrorData }
  | { status: 'suspended' }
);

/** What a run did. */
export interface IRunReport {
  sessionId: string;
  /** In the order in which they ran. */
  turns: TTurnReport[];
  denied: IDeniedCall[];
  /** The run's own turn. Any before it were only in its way, and any after it followed from it. */
  ownTurnId?: string;
}

/** A turn that can be waited for. */
export type TRunningTurn = Pick<ITurnHandle, 'turnId' | 'completed'>;

/** Waits for a turn. It never rejects. */
export async function reportOf({ turnId, completed }: TRunningTurn): Promise<TTurnReport> {
  try {
    const { stopReason, response, usage, warnings } = await completed;
    return {
      turnId,
      status: 'finished',
      stopReason,
      reason: describeStopReason(stopReason),
      response,
      usage,
      warnings,
    };
  } catch (error) {
    if (isHoldfastError(error, 'session_suspended')) return { turnId, status: 'suspended' };
    return { turnId, status: 'failed', error: toErrorData(error) };
  }
}

/** The turns that the user asked for. */
function wantedTurns({ turns, ownTurnId }: IRunReport): TTurnReport[] {
  const ownIndex = turns.findIndex((turn) => turn.turnId === ownTurnId);
  return turns.slice(Math.max(0, ownIndex));
}

/** Whether each turn that the user asked for ran to its end. */
export function isSuccess(report: IRunReport): boolean {
  return wantedTurns(report).every((turn) => turn.status === 'finished' && turn.stopReason === 'completed');
}

/** Shows progress. No text is streamed as a result, because a retry could not take it back. */
export function showEvent(event: TSessionEvent, { output }: IOutputFlags): void {
  // The session closes after the result, which must be the last line.
  if (output === 'jsonl' && event.type !== 'closed') printJson(event);

  const isAside = event.type === 'agent_message' && event.message.content.some(({ type }) => type === 'tool_call');
  const line = isAside ? event.text.trim() : describeProgress(event);
  if (line) note(line);
}

function explain(turn: TTurnReport, sessionId: string): string | undefined {
  if (turn.status === 'finished') return turn.reason;
  if (turn.status === 'failed') return turn.error.message;
  return `The turn is suspended. To finish it, run again with --session ${sessionId} and no prompt.`;
}

function toResult({ sessionId, turns, denied }: IRunReport): object {
  const last = turns.at(-1) ?? { status: 'idle' };
  return { type: 'result', sessionId, ...last, denied, earlierTurns: turns.slice(0, -1) };
}

/** Prints the result, and says why any turn fell short. */
export function showReport(report: IRunReport, { output }: IOutputFlags): void {
  if (output !== 'text') printJson(toResult(report));

  for (const turn of output === 'text' ? wantedTurns(report) : []) {
    if (turn.status === 'finished' && turn.response.trim() !== '') print(turn.response);
  }

  for (const explanation of new Set(report.turns.map((turn) => explain(turn, report.sessionId)))) {
    if (explanation) note(explanation);
  }
  if (report.turns.length === 0) note('It has no unfinished work. Give a prompt to start a turn.');
}
