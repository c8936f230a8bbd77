import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '@holdfast/framework';
import { createManualClock, createScriptedModel } from '@holdfast/interface/session/testing';
import { expect, it } from 'vitest';
import { expectRefusal, scratch } from '../cli.fixture.js';

async function withSessions() {
  const place = scratch();
  const clock = createManualClock(Date.parse('2026-01-01T20:00:00Z'));
  const reply = () => ({ text: 'Hi', usage: { inputTokens: 2000, outputTokens: 100 } });
  const models = [
    createScriptedModel(reply, { id: 'paid', price: { input: 1, output: 10 } }),
    createScriptedModel(reply, { id: 'unpriced' }),
  ];
  const app = createApp({ store: place.store, clock, models });

  for (const { id } of models) await (await app.session({ sessionId: id, modelId: id })).send('Hello');
  await app.close();
  return { ...place, usage: (...args) => place.holdfast(['sessions', 'usage', ...args]) };
}

it('prints a table in which an unknown cost is not zero', async () => {
  const { usage } = await withSessions();
  const { code, stdout } = await usage('--by', 'model');

  expect(code).toBe(0);
  expect(stdout).toMatch(/^paid .*2,000 +100 +- +\$0\.0030 /m);
  expect(stdout).toMatch(/^unpriced .*2,000 +100 +- +- /m);
  expect(stdout).toMatch(/^Total .*\$0\.0030\+ /m);
});

it("gives one session's report as JSON, in the chosen time zone", async () => {
  const { usage, stateOf } = await withSessions();
  const report = JSON.parse((await usage('paid', '--time-zone', 'Asia/Tokyo', '--output', 'json')).stdout);

  expect(report.total.usage).toEqual((await stateOf('paid')).ledger.usage);
  expect(report.byDay).toMatchObject([{ key: '2026-01-02' }]);
});

it('reports the rest when a session is damaged, and fails', async () => {
  const { usage, home } = await withSessions();
  const log = readdirSync(home, { recursive: true }).find((name) => /unpriced.*log[^/]*$/.test(name));
  appendFileSync(join(home, log), 'junk\njunk\n');

  expect(await usage('--by', 'session')).toEqual({
    code: 1,
    stdout: expect.stringMatching(/^paid /m),
    stderr: expect.stringMatching(/^Left out: Session "unpriced" is damaged/),
  });
});

it('says what is wrong with an id or a time zone, and that a store is empty', async () => {
  const { holdfast } = scratch();

  expectRefusal(await holdfast(['sessions', 'usage', 'nobody']), 1, /does not exist/);
  expectRefusal(await holdfast(['sessions', 'usage', '--time-zone', 'Mars']), 2, /must be a time zone/);
  expectRefusal(await holdfast(['sessions', 'usage']), 0, /No usage/);
});
