import { createModelError } from '@holdfast/interface/model';
import { createPlaybackModel } from '@holdfast/interface/session/testing';
import { expect, it } from 'vitest';
import { startApp, tool } from '../testing/harness.fixture.js';

const pay = (amount) =>
  tool('pay', 'inspect', (_input, { callId, sessionId }) => `${sessionId}/${callId} paid ${amount}`);
const SCRIPT = [{ thinking: 'Hm', text: 'Paying', calls: [{ toolName: 'pay', id: '' }] }, 'Paid'];

async function record(script, converse = (session) => session.send('Pay')) {
  const { app, clock } = startApp(script, { recording: 'lightweight', tools: [pay(5)] });
  const session = await app.session();
  session.on('retry', () => void setImmediate(() => clock.advance(60_000)));

  await converse(session);
  return JSON.parse(JSON.stringify(await session.getRecording()));
}

async function play(recording, options, playback) {
  const model = createPlaybackModel(recording, playback);
  return { model, session: await startApp([], { model, tools: [pay(5)], ...options }).app.session() };
}

it('plays a conversation again under new ids, without its retries, and then says that it is over', async () => {
  const { model, session } = await play(await record([createModelError('Busy', { retryable: true }), ...SCRIPT]));
  expect(model.getRemaining()).toBe(2);

  expect((await session.send('Pay')).response).toBe('Paid');
  expect(model.getRemaining()).toBe(0);
  await expect(session.send('More')).rejects.toThrow('The recording ends after request 2');
});

it.each([
  [{ tools: [pay(6)] }, /Request 2 .* at messages\[2\]\.results\[0\]\.content\[0\]\.text: .*paid 5", .*paid 6"/],
  [{ instructions: 'Be brief' }, /Request 1 .* at instructions: the recording has "", and the request has "Be brief"/],
  [{ tools: [] }, /at tools\.pay: .* the request has nothing/],
])('says where a request departs (%#)', async (change, message) => {
  const { session } = await play(await record(SCRIPT), change);
  await expect(session.send('Pay')).rejects.toThrow(message);
});

it('lets the parts that it is told to ignore differ', async () => {
  const { session } = await play(await record(SCRIPT), { instructions: 'New' }, { ignore: ['instructions'] });
  expect((await session.send('Pay')).response).toBe('Paid');
});

it('plays across a compaction', async () => {
  async function converse(session) {
    for (const word of ['one ', 'two ']) await session.send(word.repeat(500));
    await session.compact({ targetTokens: 100 });
    return session.send('Three');
  }

  const { session } = await play(await record(['A', 'B', 'The gist', 'C'], converse));
  expect((await converse(session)).response).toBe('C');
  expect(session.getState().summary).toBe('The gist');
});

it('refuses a recording that is empty or is not one', () => {
  expect(() => createPlaybackModel({ ticks: [] })).toThrow('Set the recording option');
  expect(() => createPlaybackModel({ ticks: [{}] })).toThrow('Invalid recording');
});
