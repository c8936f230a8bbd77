import type { TSchedule } from '../../../execution/tasks.js';
import { AGENT_DRIVER_ID } from '../../../session/log/messages.js';
import { assertEqual } from '../suite.js';
import { assertRefused } from './assertions.js';
import type { THostCases } from './context.js';

const MINUTE = 60_000;

/** The cases for `ISessionLoops`. */
export const loopCases: THostCases = {
  'an interval gives a turn each time, up to its iteration limit': async ({ create, clock }) => {
    const { session, eventsOf, until } = await create();
    await session.startLoop({ input: 'tick', schedule: { type: 'interval', everyMs: MINUTE }, maxIterations: 2 });

    for (const index of [0, 1]) {
      await clock.advance(MINUTE);
      await until(() => eventsOf('turn_end')[index]);
    }

    const turn = ['tick', 'agent-wakeup', AGENT_DRIVER_ID];
    const turns = eventsOf('turn_queued').map(({ input, source, driverId }) => [input, source, driverId]);
    const loops = session.listLoops().map(({ status, iterations }) => [status, iterations]);
    assertEqual([turns, loops], [[turn, turn], [['completed', 2]]], 'the turns and the loops');
  },

  'a paced loop keeps within its bounds, and fires no more once it is stopped': async ({ create, clock }) => {
    const { session, link, waitFor } = await create();
    const schedule: TSchedule = { type: 'paced', minMs: MINUTE, maxMs: 10 * MINUTE };
    const { taskId } = await session.startLoop({ input: 'tick', schedule });
    await waitFor('turn_end');

    await link.call('steerLoop', { taskId, delayMs: 1 });
    assertEqual(session.listLoops()[0]?.nextAt, clock.now() + MINUTE, 'when it next fires');

    await session.stopLoop(taskId);
    await clock.advance(20 * MINUTE);
    await session.send('hello');
    assertEqual([session.listLoops()[0]?.status, session.getStats().turnCount], ['cancelled', 2], 'status and turns');
  },

  'a bad cron line or time zone, or too short an interval, is refused': async ({ create }) => {
    const { session } = await create();
    const schedules: TSchedule[] = [
      { type: 'cron', expression: '61 * * * *' },
      { type: 'cron', expression: '0 9 * * *', timeZone: 'Nowhere/Town' },
      { type: 'interval', everyMs: 1 },
    ];

    for (const schedule of schedules) {
      const start = (): Promise<unknown> => session.startLoop({ input: 'tick', schedule });
      await assertRefused(session, start, 'invalid_argument', `the schedule ${JSON.stringify(schedule)}`);
    }
  },
};
