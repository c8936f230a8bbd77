import { OPERATIONS } from '@holdfast/interface/session';
import { createManualClock } from '@holdfast/interface/session/testing';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { CARRIERS, serveDouble, startProxy, startServer, statusOf, until } from './carriers.fixture.js';

describe.each(CARRIERS)('over %s', (_name, connect) => {
  it('no operation takes effect twice, wherever the sockets are cut', async () => {
    let cutsGoingDown = 0;
    const gaps = fc.array(fc.integer({ min: 0, max: 20 }), { minLength: 2, maxLength: 8 });

    const property = fc.asyncProperty(gaps, async (plan) => {
      const server = await startServer();
      const ahead = [];
      const url = await startProxy(server, (direction) => {
        if (ahead.length === 0 || ahead[0]-- > 0) return 'pass';

        ahead.shift();
        if (direction === 'down') cutsGoingDown++;
        return 'cut';
      });
      const host = await connect(url);
      ahead.push(...plan);

      await host.createSession({ sessionId: 'doomed' });
      const session = await host.session();
      const turns = await Promise.all([session.submit('first'), session.submit('second')]);
      await session.rename('Renamed');
      await host.deleteSession('doomed');
      await Promise.all(turns.map(({ completed }) => completed));

      const local = await server.app.session({ sessionId: session.getSessionId() });
      const types = (await local.readHistory()).entries.map(({ type }) => type);
      expect(types.filter((type) => type === 'turn_queued')).toHaveLength(2);
      expect(JSON.stringify(local.getMessages())).toMatch(/"first".*"second"/);
      expect(types.filter((type) => type === 'info_change')).toHaveLength(1);
      expect((await server.app.listSessions()).sessions).toHaveLength(1);
      expect(session.getState()).toEqual(local.getState());
      await host.close();
    });

    await fc.assert(property, { seed: 4, numRuns: 25 });
    expect(cutsGoingDown).toBeGreaterThan(10);
  });

  it('a reload aborts nothing, and Stop after it aborts the turn', async () => {
    const { url } = await serveDouble([{ text: 'Working', hang: true }]);
    const before = await connect(url);
    const first = await before.session({ sessionId: 'a' });
    const { turnId } = await first.submit('Go');
    await until(first, () => first.getState().reply?.text === 'Working');
    await before.close();

    const after = await (await connect(url)).session({ sessionId: 'a' });
    expect(after.getState()).toMatchObject({ isRunning: true, reply: { text: 'Working' } });
    await after.abort();
    expect(await (await after.getTurn(turnId)).completed).toMatchObject({ stopReason: 'aborted', response: 'Working' });
  });

  it('steering that is cut off reaches the turn once, and after an approval the reply streams', async () => {
    const server = await serveDouble([{ calls: [{ toolName: 'refund' }] }, { text: ['One ', 'two'] }]);
    const verdicts = [];
    const host = await connect(await startProxy(server, () => verdicts.shift() ?? 'pass'));
    const session = await host.session();
    const { completed } = await session.submit('Refund it');
    await until(session, () => session.getOpenPrompts().length > 0);

    verdicts.push('pass', 'cut');
    await session.inject('In cash');
    expect(verdicts).toEqual([]);

    const deltas = [];
    session.on('text_delta', ({ text }) => deltas.push(text));
    await session.resolvePermission(session.getOpenPrompts()[0].promptId, 'allow');

    const { messages } = await completed;
    expect(messages.slice(2).map(({ content }) => content[0].text)).toEqual(['Ran refund.', 'In cash', 'One two']);
    expect(deltas).toEqual(['One ', 'two']);
  });

  it('a client notices a server that has gone silent, and catches up', async () => {
    const server = await startServer();
    const clock = createManualClock();
    let verdict = 'pass';
    const host = await connect(await startProxy(server, () => verdict), { clock });
    const session = await host.session({ sessionId: 'a' });

    verdict = 'lose';
    await (await server.app.session({ sessionId: 'a' })).rename('Missed');
    await clock.advance(30_000);
    expect(host.getConnectionState().status).toBe('connected');
    await clock.advance(15_000);
    expect(host.getConnectionState().error.message).toContain('gone silent');

    verdict = 'pass';
    await clock.advance(1);
    await until(session, () => session.getInfo().name === 'Missed');
  });

  it('a token is fetched again for a new connection, and one that is refused closes the host', async () => {
    let accepted = 'Bearer first';
    let token = 'first';
    let verdict = 'pass';
    const authorize = ({ headers }) => headers.get('authorization') === accepted && { principal: 'a', access: 'drive' };
    const server = await startServer({ authorize });
    const host = await connect(await startProxy(server, () => verdict), { token: async () => token });
    const session = await host.session();

    async function interrupt() {
      const noticed = statusOf(host, 'reconnecting');
      verdict = 'cut';
      await (await server.app.session({ sessionId: session.getSessionId() })).rename(accepted);
      await noticed;
      verdict = 'pass';
    }

    [accepted, token] = ['Bearer second?>', 'second?>'];
    await interrupt();
    expect((await session.send('Hi')).response).toBe('One two');

    accepted = 'Bearer third';
    const closed = statusOf(host, 'closed');
    await interrupt();
    expect((await closed).error).toMatchObject({ code: 'unauthenticated' });
  });

  it('a row added to the operation table is served, and holds up no other call while it runs', async () => {
    OPERATIONS.double = { summary: 'Double', args: z.object({ value: z.int() }), result: z.int(), access: 'drive' };
    onTestFinished(() => void delete OPERATIONS.double);

    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    const withDouble = (link) => ({
      sessionId: link.sessionId,
      watch: (...args) => link.watch(...args),
      close: () => link.close(),
      call: (name, ...args) => (name === 'double' ? finished.then(() => args[0].value * 2) : link.call(name, ...args)),
    });
    const wrap = (app) => ({ ...app, openSession: (...args) => app.openSession(...args).then(withDouble) });

    const link = await (await connect((await startServer({ wrap })).url)).createSession();
    const doubled = link.call('double', { value: 21 });
    await link.call('rename', { name: 'Meanwhile' });
    finish();
    expect(await doubled).toBe(42);
  });

  it('an attachment of several megabytes goes there and back', async () => {
    const session = await (await connect((await serveDouble(['Seen'])).url)).session();
    const data = new Uint8Array(4_000_000).map((_, index) => index);
    const { messages } = await session.send('Look', { attachments: [{ mediaType: 'application/zip', data }] });

    const [hash] = /[0-9a-f]{64}/.exec(JSON.stringify(messages));
    expect(Buffer.compare(await session.readBlob(hash), data)).toBe(0);
  });
});
