import { z } from 'zod';
import type { TPermissionMode } from '../log/settings.js';
import type { ISessionState } from '../state/state.js';
import type { IValueDefinition } from './values.js';

const planSchema = z.object({ text: z.string(), status: z.enum(['proposed', 'approved']) });

/** What the model proposed in plan mode. */
export interface IPlan extends z.infer<typeof planSchema> {}

/** Where the plan is kept. It is part of the conversation, so it is rewound and forked with it. */
export const PLAN_VALUE: IValueDefinition<IPlan | null> = {
  name: 'holdfast-plan',
  schema: planSchema.nullable(),
  default: null,
  scope: 'branch',
};

/** The mode that approving a plan leads to: the one before plan mode, or else the app's. */
export function modeAfterPlan({ ledger }: ISessionState): TPermissionMode {
  const mode = ledger.modeBeforePlan ?? ledger.setup.defaults.permissionMode ?? 'default';
  return mode === 'plan' ? 'default' : mode;
}
