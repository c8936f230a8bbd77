import { MemorySessionStore } from '@holdfast/framework';
import { describe, expect, it, vi } from 'vitest';
import { CARRIERS, startServer, until } from './carriers.fixture.js';

const inputsOf = (session) =>
  session.getMessages().flatMap(({ role, content }) => (role === 'user' ? [content[0].text] : []));

describe.each(CARRIERS)('over %s, while the store fails', (_name, connect) => {
  async function startOutage(clientOptions) {
    const store = new MemorySessionStore();
    const open = vi.spyOn(store, 'open');
    const { url } = await startServer({ appOptions: { store, onError: vi.fn() } });
    const session = await (await connect(url, clientOptions)).session();

    const { writer } = await open.mock.results.at(-1).value;
    const faults = [vi.spyOn(writer, 'append'), open];
    for (const fault of faults) fault.mockRejectedValue(new Error('No space left'));

    const mend = () => faults.map((fault) => fault.mockRestore());
    return { url, session, mend };
  }

  it('a call rejects, the server is not ready, and the handle carries on afterwards', async () => {
    const { url, session, mend } = await startOutage();

    await expect(session.submit('Go', { turnId: 't' })).rejects.toMatchObject({ code: 'outcome_unknown' });
    await expect(session.rename('Refused')).rejects.toMatchObject({ code: 'store_failed' });
    expect((await fetch(`${url}/readyz`)).status).toBe(503);

    mend();
    await until(session, () => session.getMessages().length === 2);
    expect((await session.send('Go', { turnId: 't' })).response).toBe('One two');
    expect([inputsOf(session), session.getInfo().name]).toEqual([['Go'], undefined]);
    await expect.poll(async () => (await fetch(`${url}/readyz`)).status, { timeout: 30_000 }).toBe(200);
  });

  it('a client that waits has each message taken once, in order', async () => {
    const onWait = vi.fn();
    const { session, mend } = await startOutage({ outages: { onWait } });

    const sent = [session.send('one'), session.send('two')];
    await vi.waitUntil(() => onWait.mock.calls.length > 0, 30_000);
    sent.push(session.send('three'));
    mend();

    await Promise.all(sent);
    expect(inputsOf(session)).toEqual(['one', 'two', 'three']);
    expect(onWait).toHaveBeenNthCalledWith(1, expect.objectContaining({ code: 'outcome_unknown' }));
    expect(onWait).toHaveBeenLastCalledWith(undefined);
  });

  it('a client that runs out of patience still says that the call may take effect', async () => {
    const { session } = await startOutage({ outages: { patienceMs: 200 } });

    await expect(session.submit('Go')).rejects.toMatchObject({ code: 'outcome_unknown' });
    await expect(session.submit('More')).rejects.toMatchObject({ code: 'store_failed' });
  });
});
