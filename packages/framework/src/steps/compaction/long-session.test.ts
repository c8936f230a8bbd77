import { restoreSession } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { startApp, tool } from '../../testing/harness.fixture.js';
import { SUMMARY_INSTRUCTIONS } from './summary-prompt.js';

const TURNS = 2000;

const turnPlan = fc.record({
  size: fc.integer({ min: 1, max: 400 }),
  calls: fc.array(fc.oneof({ weight: 30, arbitrary: fc.nat(600) }, { weight: 1, arbitrary: fc.constant(20_000) }), {
    maxLength: 3,
  }),
  /** The event of the turn at which something happens. */
  moment: fc.integer({ min: 1, max: 12 }),
  during: fc.constantFrom('abort', 'inject', 'cycleModel', 'nothing', 'nothing', 'nothing'),
  after: fc.oneof(
    { weight: 90, arbitrary: fc.constant('nothing') },
    { weight: 8, arbitrary: fc.constant('reopen') },
    { weight: 1, arbitrary: fc.constant('rewind') },
  ),
  pick: fc.nat(),
});

const answered = new Set();

/** Makes, once, the calls that the last message from the user lists after its colon. */
function reply({ instructions, messages }) {
  if (instructions === SUMMARY_INSTRUCTIONS) return 'summary '.repeat(300);

  const last = messages.at(-1);
  const text = last.role === 'user' ? textOf(last) : '';
  const sizes = answered.has(text) ? [] : JSON.parse(text.split(':')[1] ?? '[]');
  answered.add(text);

  return {
    thinking: 'Let me think',
    text: ['So', ' then'],
    calls: sizes.map((size) => ({ toolName: 'look', input: { size }, id: 'call' })),
  };
}

it('never sends an invalid request in 2,000 eventful turns, and its state stays bounded', {
  timeout: 300_000,
}, async () => {
  const models = ['a', 'b'].map((id) => createScriptedModel(reply, { id, contextWindow: 16_000 }));
  const options = {
    models,
    tools: [tool('look', 'inspect', ({ size }) => (size % 10 === 1 ? '\uD83D' : 'word'.repeat(size)))],
  };
  const { store, app: firstApp } = startApp([], options);

  let app = firstApp;
  let session = await app.session({ sessionId: 's' });
  const seen = { aborted: 0, inject: 0, cycleModel: 0, reopen: 0, rewind: 0 };
  const stateSizes = [];

  for (const [index, plan] of fc.sample(turnPlan, { seed: 16_000, numRuns: TURNS }).entries()) {
    let events = 0;
    let acted;
    const stop = session.subscribe(() => {
      if (++events !== plan.moment || plan.during === 'nothing' || !session.isRunning()) return;
      acted = (plan.during === 'inject' ? session.inject('And this') : session[plan.during]()).then(
        () => seen[plan.during]++,
        (error) => expect(error.code).toBe('session_idle'),
      );
    });

    const result = await session.send(`${index} ${'word'.repeat(plan.size)}:${JSON.stringify(plan.calls)}`, {
      turnId: `t${index}`,
    });
    stop();
    await acted;
    if (result.stopReason === 'aborted') seen.aborted++;

    if (plan.after === 'rewind') await session.rewind(`t${plan.pick % (index + 1)}`);
    if (plan.after === 'reopen') {
      await app.close();
      stateSizes.push(JSON.stringify((await restoreSession(store, (await store.load('s')).record)).state).length);
      app = startApp([], { ...options, store }).app;
      session = await app.session({ sessionId: 's' });
    }
    seen[plan.after]++;
  }

  expect(models.flatMap((model) => model.rejections)).toEqual([]);
  expect(session.getStats().turnCount).toBe(TURNS);
  expect(session.getStats().compactionCount).toBeGreaterThan(50);
  expect(Math.min(seen.aborted, seen.inject, seen.cycleModel, seen.reopen, seen.rewind)).toBeGreaterThan(10);
  expect(Math.max(...stateSizes)).toBeLessThan(150_000);
});
