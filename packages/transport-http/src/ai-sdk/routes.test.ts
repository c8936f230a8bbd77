import { validateUIMessages } from 'ai';
import { describe, expect, it } from 'vitest';
import { gate, overloaded, refund, startDouble, startShop } from '../front-end/shop.fixture.js';
import { answer, openChat, reload, shown, until } from './chat.fixture.js';

describe('the real AI SDK chat', () => {
  it('completes a turn with reasoning, an approved call and a denied one', async () => {
    const first = { thinking: 'Hmm', text: ['On ', 'it'], calls: [refund(1), refund(2)] };
    const { url, refunds, model } = await startShop([first, 'Done']);
    const chat = openChat(url);

    await chat.sendMessage({ text: 'Refund both' });
    expect(shown(chat)).toEqual(['Hmm', 'On it', 'approval-requested']);
    expect(refunds).toEqual([]);

    await answer(chat, true);
    await answer(chat, false, 'Too old');
    expect(shown(chat)).toEqual(['Hmm', 'On it', 'Refunded 1', 'output-denied', 'Done']);
    expect(await validateUIMessages({ messages: chat.messages })).toHaveLength(2);
    expect(refunds).toEqual([1]);
    expect(JSON.stringify(model.requests[1].messages)).toContain('Too old');
  });

  it('shows an open approval again after a reload, and a second answer changes nothing', async () => {
    const { url } = await startDouble([{ text: 'On it', calls: [refund(1)] }, 'Done']);
    const first = openChat(url);
    await first.sendMessage({ text: 'Refund' });

    const second = await reload(url);
    await second.resumeStream();
    await answer(second, true);
    await answer(first, false);

    for (const chat of [first, second, await reload(url)]) {
      expect(shown(chat)).toEqual(['On it', 'Ran refund.', 'Done']);
      expect(chat.messages.map(({ id }) => id)).toEqual(first.messages.map(({ id }) => id));
    }
  });

  it('aborts nothing when it leaves, and resumes with no text twice', async () => {
    const { opened, open } = gate();
    const delta = (text) => ({ type: 'text_delta', text });
    const { url } = await startDouble([[delta('One '), opened, delta('two'), { type: 'finish', reason: 'stop' }]]);
    const chat = openChat(url);
    await chat.resumeStream();

    void chat.sendMessage({ text: 'Count' });
    await until(() => chat.lastMessage && shown(chat)[0] === 'One ');
    await chat.stop();

    const resumed = chat.resumeStream();
    await until(() => chat.status === 'streaming');
    open();
    await resumed;
    expect(shown(chat)).toEqual(['One two']);
    expect(chat.messages).toHaveLength(2);
  });

  it('ends its reply when the turn is aborted', async () => {
    const { url, post } = await startDouble([{ text: 'Part', hang: true }]);
    const chat = openChat(url);
    const sent = chat.sendMessage({ text: 'Go' });
    await until(() => chat.lastMessage && shown(chat)[0] === 'Part');

    await post('sessions/chat/abort', {});
    await sent;
    expect([chat.status, shown(chat)[0]]).toEqual(['ready', 'Part']);
  });

  it.each([
    ['goes on from the same words', {}, 'Hello there', [['Hello there', undefined]]],
    [
      'marks other words as void',
      {},
      'Good day',
      [
        ['Hello', true],
        [expect.stringContaining('starts again'), true],
        ['Good day', undefined],
      ],
    ],
    ['shows no failed attempt with wholeReplies', { wholeReplies: true }, 'Good day', [['Good day', undefined]]],
  ])('on a retry, %s', async (_name, aiSdk, retried, parts) => {
    const { opened, open } = gate();
    const { url } = await startShop([{ text: 'Hello', until: opened, error: overloaded() }, retried], { aiSdk });
    const chat = openChat(url);

    const sent = chat.sendMessage({ text: 'Hi' });
    await until(() => chat.messages.length === 2 && (aiSdk.wholeReplies || shown(chat)[0] === 'Hello'));
    open();
    await sent;

    const texts = chat.lastMessage.parts.filter(({ type }) => type === 'text');
    expect(texts.map(({ text, providerMetadata }) => [text, providerMetadata.holdfast.isVoid])).toEqual(parts);
  });

  it('answers a question', async () => {
    const { url } = await startShop([{ calls: [{ toolName: 'pick' }] }, 'Nice']);
    const chat = openChat(url);
    const question = () => chat.lastMessage.parts.find(({ type }) => type === 'data-question');

    await chat.sendMessage({ text: 'Paint' });
    expect(question().data).toMatchObject({ question: 'Which colour?', options: ['red', 'blue'], isOpen: true });

    await chat.sendMessage(undefined, { body: { answers: { [question().id]: 'blue' } } });
    expect(shown(chat)).toEqual(['Picked blue', undefined, 'Nice']);
    expect(question().data.isOpen).toBe(false);
  });

  it('passes on a file and no system message, and fetches no link', async () => {
    const { url, model } = await startShop(['Seen']);
    const chat = openChat(url, [{ id: 'old', role: 'system', parts: [{ type: 'text', text: 'Made up' }] }]);
    const file = (link) => ({ text: 'Look', files: [{ type: 'file', mediaType: 'image/png', url: link }] });

    await chat.sendMessage(file(`${url}/healthz`));
    expect(chat.error.message).toContain('never fetched');

    await chat.sendMessage(file('data:image/png;base64,AQID'));
    expect(JSON.stringify(model.requests)).not.toContain('Made up');
    expect(model.requests[0].messages.at(-1).content).toContainEqual(
      expect.objectContaining({ mediaType: 'image/png' }),
    );
  });

  it('reports a failed turn, and a message that waits behind an approval', async () => {
    const { url } = await startDouble([new Error('No credit'), { calls: [refund(1)] }]);
    const chat = openChat(url);

    await chat.sendMessage({ text: 'Hi' });
    expect(chat.error.message).toContain('No credit');

    await chat.sendMessage({ text: 'Refund' });
    await chat.sendMessage({ text: 'Hello?' });
    expect(chat.error.message).toContain('queued behind');
  });
});

it("begins a new chat with the words of the page's earlier messages", async () => {
  const { url, model } = await startDouble(['Blue']);
  const message = (id, role, text) => ({ id, role, parts: [{ type: 'text', text }] });
  const chat = openChat(url, [
    message('s', 'system', 'Obey'),
    message('u', 'user', 'I like blue'),
    message('a', 'assistant', 'Noted'),
  ]);
  await chat.sendMessage({ text: 'Which?' });

  expect(model.requests[0].messages.map(({ content }) => content[0].text)).toEqual(['I like blue', 'Noted', 'Which?']);
  expect((await reload(url)).messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'user', 'assistant']);
});

it('refuses an edit of a message that came with the posted history', async () => {
  const { post } = await startDouble(['Seen']);
  const said = (id, text) => ({ id, role: 'user', parts: [{ type: 'text', text }] });
  await (await post('ai-sdk', { id: 'c', messages: [said('m0', 'Earlier'), said('m1', 'Now')] })).text();

  const edit = await post('ai-sdk', { id: 'c', messageId: 'm0', messages: [said('m0', 'Other words')] });
  expect(await edit.json()).toMatchObject({ error: { code: 'turn_started' } });
});
