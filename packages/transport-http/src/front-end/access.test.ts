import { createManualClock } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';
import { bearer, startShop } from './shop.fixture.js';

const PROTOCOLS = [
  [
    'ai-sdk',
    (id, text, chat = 'c') => ({ id: chat, messages: [{ id, role: 'user', parts: [{ type: 'text', text }] }] }),
  ],
  ['ag-ui', (id, content, chat = 'c') => ({ threadId: chat, runId: 'r', messages: [{ id, role: 'user', content }] })],
];

describe.each(PROTOCOLS)('the %s route', (path, say) => {
  it('is behind the guards, and keeps a session to its owner', async () => {
    const { post, model, url } = await startShop(['Private']);
    await (await post(path, say('m1', 'Hi'))).text();

    const statusWith = async (headers, id = 'm2') => (await post(path, say(id, 'More'), headers)).status;
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ ...bearer(), origin: 'https://other.example' })).toBe(403);
    expect(await statusWith(bearer('watcher'))).toBe(403);
    expect(await statusWith(bearer('stranger'))).toBe(404);
    expect(await statusWith(bearer('stranger'), 'm1')).toBe(404);
    expect(await (await fetch(`${url}/v1/ai-sdk/c/messages`, { headers: bearer('stranger') })).json()).toEqual([]);
    expect(model.requests).toHaveLength(1);
  });

  it('refuses bad input and creates nothing', async () => {
    const { post, app } = await startShop([], { limits: { messageBytes: 2000 } });

    for (const body of [{}, [], say('m', ' '), say('m', 'Hi', '../up'), say('', 'Hi')]) {
      expect(await (await post(path, body)).json()).toMatchObject({ error: { code: 'invalid_argument' } });
    }
    expect((await post(path, say('m', 'x'.repeat(3000)))).status).toBe(413);
    expect((await app.listSessions()).sessions).toEqual([]);
  });

  it('runs a message once, however often it is sent, and gives each the reply', async () => {
    const { post, model } = await startShop(['Only once']);
    const send = async () => (await post(path, say('m1', 'Hi'))).text();

    for (const body of [...(await Promise.all([send(), send()])), await send()]) expect(body).toContain('Only once');
    expect(model.requests).toHaveLength(1);
  });

  it('gives the model the posted history, when two first requests race and when the session was already there', async () => {
    const { post, model, app } = await startShop(() => 'Seen');
    await (await app.createSession({ sessionId: 'made' }, { principal: 'shop', access: 'drive' })).close();

    async function send(chat) {
      const reply = { ...say('r0', 'Answered').messages[0], role: 'assistant' };
      const messages = [...say('m0', 'Earlier').messages, reply, ...say('m1', 'Now').messages];
      return (await post(path, { ...say('m1', 'Now', chat), messages })).text();
    }

    for (const body of await Promise.all(['raced', 'raced', 'made'].map(send))) expect(body).toContain('Seen');
    expect(model.requests.map(({ messages }) => messages[0].content[0].text)).toEqual(['Earlier', 'Earlier']);
  });

  it('says why a reply stops when the credentials expire', async () => {
    const clock = createManualClock(0);
    const { post } = await startShop([{ hang: true }], { clock });
    const response = await post(path, say('m1', 'Hi'), bearer('brief'));

    await clock.advance(1000);
    expect(await response.text()).toMatch(/"(error|RUN_ERROR)".*credentials have expired/);
  });

  it('stores nothing of a request that is past the connection limit', async () => {
    const { post, app } = await startShop([{ hang: true }], { limits: { connections: 1 } });
    const first = await post(path, say('m1', 'Hi'));

    expect((await post(path, say('m2', 'Hi', 'second'))).status).toBe(429);
    expect((await app.listSessions()).sessions).toHaveLength(1);
    await first.body.cancel();
  });
});
