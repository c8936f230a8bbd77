import {
  type ISessionState,
  isIdle,
  modeAfterPlan,
  PLAN_VALUE,
  proposedPlan,
  READS,
  type TEntryDraft,
} from '@holdfast/interface/log';
import { createError, OWNER_DRIVER_ID, type TDecide, valueChange } from '@holdfast/interface/session';

function assertAnswerable(state: ISessionState): void {
  if (READS.getPermissionMode(state) !== 'plan')
    throw createError(
      'wrong_state',
      "The session is not in plan mode. Use setPermissionMode('plan') to start planning.",
    );
  if (!isIdle(state))
    throw createError('session_busy', 'The session must be idle to answer a plan. Wait for its work, or abort it.');
}

export const approvePlan: TDecide<'approvePlan'> = ({ feedback, driverId = OWNER_DRIVER_ID }, { state, createId }) => {
  assertAnswerable(state);

  // The plan is repeated, because a compaction may have taken out the call that proposed it.
  const plan = proposedPlan(state);
  const input = ['The plan is approved, and plan mode is over. Carry it out.', feedback];
  const context = plan && `\n\n<plan>\n${plan.text}\n</plan>`;
  const turnId = createId();

  const entries: TEntryDraft[] = [
    { type: 'settings_change', settings: { permissionMode: modeAfterPlan(state) } },
    ...(plan ? [valueChange(PLAN_VALUE, { ...plan, status: 'approved' })] : []),
    { type: 'turn_queued', turnId, input: input.filter(Boolean).join('\n\n'), context, source: 'user', driverId },
  ];
  return { entries, result: { status: 'queued', turnId } };
};

export const revisePlan: TDecide<'revisePlan'> = ({ feedback, driverId = OWNER_DRIVER_ID }, { state, createId }) => {
  assertAnswerable(state);

  const input = `The plan is not approved yet. Revise it, and propose it again.\n\n${feedback}`;
  const turnId = createId();
  return {
    entries: [{ type: 'turn_queued', turnId, input, source: 'user', driverId }],
    result: { status: 'queued', turnId },
  };
};
