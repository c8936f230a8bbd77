import type { ITimeSpent } from '@holdfast/interface/analytics';
import { activeModelOf, type IActiveTurn, type ISessionState } from '@holdfast/interface/log';

/** What a session did from one moment to another. */
export interface IActivity {
  kind: keyof ITimeSpent;
  from: number;
  to: number;
  driverId?: string;
  modelId?: string;
  /** One for each call that was running. */
  toolNames?: string[];
}

function callActivity({ ledger }: ISessionState, { calls }: IActiveTurn): Pick<IActivity, 'kind' | 'toolNames'> {
  const prompts = ledger.prompts.filter((prompt) => !prompt.from);
  const running = calls.filter(
    ({ status, callId }) => status === 'running' && !prompts.some((prompt) => prompt.callId === callId),
  );
  if (running.length > 0) return { kind: 'toolMs', toolNames: running.map((call) => call.toolName) };

  const isWaiting = prompts.length > 0 || calls.some((call) => call.status === 'suspended');
  return { kind: isWaiting ? 'waitingMs' : 'otherMs' };
}

/** What the running turn did while the session was in this state. */
export function activitiesIn(state: ISessionState, from: number, to: number): IActivity[] {
  const { turn, compaction } = state.ledger;
  if (!turn || to <= from) return [];

  const stretch = { from, to, driverId: turn.driverId };
  if (turn.isSuspended) return [{ ...stretch, kind: 'offlineMs' }];
  if (turn.phase !== 'model' && !compaction?.isStarted) return [{ ...stretch, ...callActivity(state, turn) }];

  const modelId = activeModelOf(state)?.id;
  const askedAt = Math.min(to, Math.max(from, turn.retryAt ?? from));
  return [
    { ...stretch, modelId, kind: 'waitingMs', to: askedAt },
    { ...stretch, modelId, kind: 'modelMs', from: askedAt },
  ];
}
