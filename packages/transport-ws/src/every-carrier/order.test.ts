import { createManualClock } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { CARRIERS, startServer } from './carriers.fixture.js';

const inputsOf = (session) =>
  session
    .getMessages()
    .filter(({ role }) => role === 'user')
    .map(({ content }) => content[0].text);

async function sendAll(session, inputs) {
  const turns = await Promise.all(inputs.map((input) => session.submit(input)));
  await Promise.all(turns.map(({ completed }) => completed));
}

describe.each(CARRIERS)('over %s, calls that are not awaited', (_name, connect) => {
  it('begin in the order made, though the first is slow to set out', async () => {
    const holds = [];
    const token = () => holds.shift() ?? 'secret';
    const { url } = await startServer();
    const session = await (await connect(url, { token })).session();

    let release;
    holds.push(new Promise((resolve) => (release = resolve)));
    const sent = sendAll(session, ['one', 'two', 'three']);
    // A round trip of another client, in which the later two can arrive.
    await (await connect(url)).listSessions();
    release('secret');

    await sent;
    expect(inputsOf(session)).toEqual(['one', 'two', 'three']);
  });

  it('begin in the order made, though the rate limit turns some away', async () => {
    // Each look at the time is a tenth of a second later, so the limit bites however fast the machine is.
    let now = 0;
    const clock = { ...createManualClock(), now: () => (now += 100) };
    const limits = { requestsPerSecond: 3 };
    const session = await (await connect((await startServer({ clock, limits })).url)).session();
    const inputs = Array.from({ length: 8 }, (_, index) => `turn ${index}`);

    await sendAll(session, inputs);
    expect(inputsOf(session)).toEqual(inputs);
  });

  it('go on after one of them is refused', async () => {
    const session = await (await connect((await startServer({ limits: { messageBytes: 1000 } })).url)).session();
    const calls = [session.rename('First'), session.submit('x'.repeat(1000)), session.cancelTurn('none')];
    const outcomes = await Promise.allSettled([...calls, session.rename('Last')]);

    expect(outcomes.map(({ reason }) => reason?.code)).toEqual([undefined, 'too_large', 'turn_not_found', undefined]);
    expect(session.getInfo().name).toBe('Last');
  });
});
