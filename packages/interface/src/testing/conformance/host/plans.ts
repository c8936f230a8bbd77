import { assert, assertEqual } from '../suite.js';
import { PLAN_TEXT, SAY } from './cast.js';
import { assertRefused } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for the plans of `ISessionPermissions`. */
export const planCases: IHostCase[] = [
  {
    name: 'approvePlan goes back to the mode before, and runs a turn that has the plan',
    async run({ create }): Promise<void> {
      const { session } = await create({ permissionMode: 'acceptEdits' });
      await session.setPermissionMode('plan');
      assertEqual(session.getPlan(), undefined, 'the plan at first');

      await session.send(SAY.plan);
      assertEqual(session.getPlan(), { text: PLAN_TEXT, status: 'proposed' }, 'the plan');

      const { response } = await session.approvePlan('Go gently');
      assert(
        response.includes(PLAN_TEXT) && response.includes('Go gently'),
        'the model to get the plan and the feedback',
      );
      assertEqual(
        [session.getPermissionMode(), session.getPlan()?.status],
        ['acceptEdits', 'approved'],
        'mode and plan',
      );
    },
  },
  {
    name: 'revisePlan stays in plan mode, and runs a turn that has the feedback',
    async run({ create }): Promise<void> {
      const { session } = await create({ permissionMode: 'plan' });
      await session.send(SAY.plan);

      assert((await session.revisePlan('Shorter')).response.includes('Shorter'), 'the model to get the feedback');
      assertEqual([session.getPermissionMode(), session.getPlan()?.status], ['plan', 'proposed'], 'mode and plan');
    },
  },
  {
    name: 'a plan cannot be answered outside plan mode, during a turn, or with blank feedback',
    async run({ create }): Promise<void> {
      const { session, hold } = await create();
      await assertRefused(session, () => session.approvePlan(), 'wrong_state', 'approving outside plan mode');
      await assertRefused(session, () => session.revisePlan('Shorter'), 'wrong_state', 'revising outside plan mode');

      await session.setPermissionMode('plan');
      await session.send(SAY.plan);
      await assertRefused(session, () => session.revisePlan(' '), 'invalid_argument', 'blank feedback');

      await hold();
      await assertRefused(session, () => session.approvePlan(), 'session_busy', 'approving during a turn');
    },
  },
];
