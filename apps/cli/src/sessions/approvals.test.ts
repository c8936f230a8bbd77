import { createApp } from '@holdfast/framework';
import { sessionFromLink } from '@holdfast/interface/session';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { expectRefusal, scratch } from '../cli.fixture.js';

it('prints who edited which call and when, as a table and as JSON', async () => {
  const { store, holdfast } = scratch();
  const input = z.object({ amount: z.number() });
  const app = createApp({
    store,
    clock: createManualClock(Date.parse('2026-01-01T20:00:00Z')),
    model: createScriptedModel([{ calls: [{ toolName: 'refund', input: { amount: 90 } }] }, 'Done']),
    tools: [defineTool({ name: 'refund', description: 'Refunds', input, effect: 'modify', run: () => 'Paid' })],
  });

  const session = await sessionFromLink(
    await app.createSession({ sessionId: 'a' }, { principal: 'ann', access: 'drive' }),
  );
  session.on('permission_request', ({ promptId }) =>
    session.resolvePermission(promptId, 'allow', { input: { amount: 20 } }),
  );
  await session.send('Go');
  await app.close();

  const approvals = (...args) => holdfast(['sessions', 'approvals', ...args]);
  expect((await approvals()).stdout).toMatch(
    /^2026-01-01 20:00:00 +a +ann +edited +refund {"amount":90} -> {"amount":20}$/m,
  );
  expect(JSON.parse((await approvals('a', '--output', 'json')).stdout).approvals).toMatchObject([{ by: 'ann' }]);
  expectRefusal(await approvals('--since', '2026-02-01'), 0, /No approvals/);
  expectRefusal(await approvals('nobody'), 1, /does not exist/);
});
