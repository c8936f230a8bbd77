import { createManualClock } from '@holdfast/interface/session/testing';
import { connectDuplex, createDuplexPair } from '@holdfast/transport';
import { transportError } from '@holdfast/transport/carrier';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AT_ONCE, startServer, until } from '../line.fixture.js';

const idsOf = async (host) => (await host.listSessions()).sessions.map(({ sessionId }) => sessionId).sort();

/** Cuts the line in place of delivering the first reply to a method, and then does something. */
function losingReplyTo(method, meanwhile) {
  let id;
  let hasCut = false;

  return (message) => {
    if (message.method === method) id = message.id;
    if (hasCut || id === undefined || message.id !== id || message.method) return message;

    hasCut = true;
    meanwhile();
  };
}

/** A client that cannot come back until `meanwhile` has been done. */
async function connectLosingReply(server, method, meanwhile) {
  let done;
  const tap = losingReplyTo(method, () => (done = Promise.resolve().then(meanwhile)));
  return connectDuplex(() => Promise.resolve(done).then(() => server.dial(tap)), AT_ONCE);
}

describe('a connection that is cut', () => {
  it('gives each operation one effect, wherever the cuts and restarts fall', async () => {
    const cuts = fc.array(fc.record({ after: fc.integer({ min: 0, max: 30 }), restarts: fc.boolean() }), {
      minLength: 1,
      maxLength: 8,
    });
    let lostReplies = 0;

    const property = fc.asyncProperty(cuts, async (plan) => {
      const server = startServer();
      const ahead = [];
      let passed = 0;
      let restarting = Promise.resolve();

      const host = await server.connect((message) => {
        if (ahead.length === 0 || passed++ < ahead[0].after) return message;

        passed = 0;
        if ('result' in message) lostReplies++;
        if (ahead.shift().restarts) restarting = restarting.then(server.restart);
      });
      ahead.push(...plan);

      const unnamed = await host.createSession();
      await host.createSession({ sessionId: 'doomed' });
      const session = await host.session({ sessionId: 'main' });
      const turns = [await session.submit('first'), await session.submit('second')];
      await session.rename('Renamed');
      await host.deleteSession('doomed');
      const results = await Promise.all(turns.map(({ completed }) => completed));

      const { entries } = await session.readHistory();
      const ofType = (type) => entries.filter((entry) => entry.type === type);
      expect(ofType('turn_queued').map(({ input }) => input)).toEqual(['first', 'second']);
      expect(ofType('info_change')).toHaveLength(1);
      expect(results.map(({ response }) => response)).toEqual(['One two three', 'One two three']);
      expect(await idsOf(host)).toEqual([unnamed.sessionId, 'main'].sort());

      await restarting;
      expect(session.getState()).toEqual((await server.app.session({ sessionId: 'main' })).getState());
      await server.close();
    });

    await fc.assert(property, { seed: 4, numRuns: 120 });
    expect(lostReplies).toBeGreaterThan(20);
  });

  it('after each update in turn leaves both clients equal to the server, with no text twice', async () => {
    for (let place = 1, wasReached = true; wasReached; place++) {
      const server = startServer({ script: () => ({ text: ['One ', 'two ', 'three'], until: streamed }) });
      let updates = Number.NEGATIVE_INFINITY;
      const cut = await server.connect((message) =>
        message.method === 'update' && ++updates === place ? undefined : message,
      );

      const first = await cut.session({ sessionId: 'a' });
      const second = await (await server.connect()).session({ sessionId: 'a' });
      let text = '';
      first.on('text_delta', (event) => (text += event.text));
      const streamed = until(first, () => text.endsWith('three'));

      updates = 0;
      await Promise.all([
        first.send('Count'),
        until(second, () => second.getMessages().length > 0 && !second.isRunning()),
      ]);

      const state = (await server.app.session({ sessionId: 'a' })).getState();
      expect([first.getState(), second.getState(), text]).toEqual([state, state, 'One two three']);
      wasReached = updates >= place;
      if (!wasReached) expect(place).toBeGreaterThan(5);
    }
  });

  it.each([false, true])('does not delete a newer session under the same id (restart: %s)', async (restarts) => {
    const server = startServer();
    await using host = await connectLosingReply(server, 'deleteSession', async () => {
      if (restarts) await server.restart();
      await server.app.createSession({ sessionId: 'a', name: 'Newer' });
    });

    await host.createSession({ sessionId: 'a' });
    await host.deleteSession('a');
    expect((await host.listSessions()).sessions).toMatchObject([{ name: 'Newer' }]);
  });

  it('still refuses to create a taken id or delete a missing one, when the refusal is lost in a restart', async () => {
    const server = startServer();
    await server.app.createSession({ sessionId: 'taken' });

    await using creator = await connectLosingReply(server, 'createSession', server.restart);
    await expect(creator.createSession({ sessionId: 'taken' })).rejects.toMatchObject({ code: 'session_exists' });
    await using deleter = await connectLosingReply(server, 'deleteSession', server.restart);
    await expect(deleter.deleteSession('missing')).rejects.toMatchObject({ code: 'session_not_found' });
  });

  it('ends the handles of a session that was replaced while the client was away', async () => {
    const server = startServer({ script: () => ({ text: 'Wait', hang: true }) });
    await using host = await connectLosingReply(server, 'listSessions', async () => {
      await server.app.deleteSession('a');
      await server.app.createSession({ sessionId: 'a' });
    });

    const session = await host.session({ sessionId: 'a' });
    const { completed } = await session.submit('Hello');
    await host.listSessions();
    await expect(completed).rejects.toMatchObject({ code: 'session_not_found' });
    await expect(session.rename('Mine')).rejects.toMatchObject({ code: 'session_not_found' });
  });
});

describe('the connection state', () => {
  async function connectAndDrop(failure, reconnect) {
    const server = startServer({ script: () => ({ text: 'Wait', hang: true }) });
    const clock = createManualClock();
    const network = { failure: undefined };
    let line;

    function dial() {
      if (network.failure) throw network.failure;
      line = server.dial();
      return line;
    }

    const host = await connectDuplex(dial, { clock, reconnect });
    const states = [];
    host.onConnectionChange(({ status, attempt }) => states.push(attempt ?? status));
    const turn = await (await host.session()).submit('Hello');

    network.failure = failure;
    line.close();
    const nextWait = () => clock.waitForTimer(({ delayMs }) => delayMs < 30_000);
    return { host, clock, states, network, turn, nextWait };
  }

  it('shows each try, with waits that double up to the longest', async () => {
    const { host, clock, states, network, nextWait } = await connectAndDrop(new Error('Down'), { maxDelayMs: 400 });

    for (const [index, longest] of [100, 200, 400, 400].entries()) {
      const { delayMs } = await nextWait();
      expect(delayMs).toBeGreaterThanOrEqual(longest / 2);
      expect(delayMs).toBeLessThanOrEqual(longest);
      if (index === 3) network.failure = undefined;
      await clock.advance(delayMs);
    }

    await host.listSessions();
    await host.close();
    expect(states).toEqual([1, 2, 3, 4, 'connected', 'closed']);
    expect(clock.pendingTimers()).toEqual([]);
  });

  it.each([
    ['its credentials are refused', transportError('unauthenticated', 'No.'), {}, 'unauthenticated'],
    ['it runs out of tries', new Error('Down'), { maxAttempts: 1 }, 'disconnected'],
  ])('closes, and rejects the handles, when %s', async (_name, failure, reconnect, code) => {
    const { host, clock, turn, nextWait } = await connectAndDrop(failure, reconnect);
    await clock.advance((await nextWait()).delayMs);

    await expect(turn.completed).rejects.toMatchObject({ code });
    expect(host.getConnectionState()).toMatchObject({ status: 'closed', error: { code } });
  });

  it('rejects what waits when it is closed while reconnecting', async () => {
    const { host, clock, turn, nextWait } = await connectAndDrop(new Error('Down'));
    await nextWait();

    const listing = expect(host.listSessions()).rejects.toMatchObject({ code: 'session_closed' });
    await host.close();
    await listing;
    await expect(turn.completed).rejects.toMatchObject({ code: 'session_closed' });
    expect(clock.pendingTimers()).toEqual([]);
  });

  it('gives up on a first connection that never answers', async () => {
    const clock = createManualClock();
    const refused = expect(connectDuplex(createDuplexPair()[0], { clock })).rejects.toThrow('no answer within');
    await clock.advance(30_000);
    await refused;
  });
});
