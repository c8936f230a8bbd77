import { modeAfterPlan, proposedPlan } from '@holdfast/interface/internal';
import { PLAN_VALUE, READS, type TEntryDraft } from '@holdfast/interface/log';
import { createError, OWNER_DRIVER_ID, type TTurnStatus } from '@holdfast/interface/session';
import { assertHasCode, assertIdle } from '../kernel/preconditions.js';
import type { IChangeScope, TChange } from './operation.js';
import { queueTurn } from './queue-turn.js';

function answer(
  scope: IChangeScope<TTurnStatus>,
  input: string,
  driverId = OWNER_DRIVER_ID,
  changes: TEntryDraft[] = [],
): Promise<TTurnStatus> {
  if (READS.getPermissionMode(scope.state) !== 'plan') {
    throw createError(
      'wrong_state',
      "The session is not in plan mode. Use setPermissionMode('plan') to start planning.",
    );
  }
  assertHasCode(scope.runtime);
  assertIdle(scope.state, 'answer a plan');

  const turnId = scope.runtime.environment.createId();
  return scope.commit([...changes, queueTurn(scope, { turnId, input, source: 'user', driverId })], {
    status: 'queued',
    turnId,
  });
}

export const approvePlan: TChange<'approvePlan'> = ({ feedback, driverId }, scope) => {
  const plan = proposedPlan(scope.state);
  const changes: TEntryDraft[] = [
    { type: 'settings_change', settings: { permissionMode: modeAfterPlan(scope.state) } },
  ];
  if (plan)
    changes.push({
      type: 'value_change',
      name: PLAN_VALUE.name,
      scope: 'branch',
      value: { ...plan, status: 'approved' },
    });

  // The plan is repeated, because a compaction may have taken out the call that proposed it.
  const input = [
    'The plan is approved, and plan mode is over. Carry it out.',
    feedback,
    plan && `<plan>\n${plan.text}\n</plan>`,
  ];
  return answer(scope, input.filter(Boolean).join('\n\n'), driverId, changes);
};

export const revisePlan: TChange<'revisePlan'> = ({ feedback, driverId }, scope) =>
  answer(scope, `The plan is not approved yet. Revise it, and propose it again.\n\n${feedback}`, driverId);
