import { HttpAgent } from '@ag-ui/client';
import { describeStopReason } from '@holdfast/interface/log';
import { describe, expect, it } from 'vitest';
import { answer, openChat, reload } from '../ai-sdk/chat.fixture.js';
import { bearer, refund, startShop } from './shop.fixture.js';

const base64 = (text, encoding) => Buffer.from(text, encoding).toString('base64');
const ZIP = { name: 'a.zip', mediaType: 'application/zip', url: 'data:application/zip;base64,UEsA/w==' };
const LEFT_OUT = expect.stringMatching(/"a\.zip".* is left out/);
const TEXT_ONLY = { model: { mediaTypes: ['text/plain'] } };
const UNKNOWN = { calls: [{ toolName: 'nothing' }] };

/** What a page that knows nothing of Holdfast shows of the assistant: the text of its messages. */
const FRONT_ENDS = {
  useChat(url, earlier = []) {
    const toPart = ({ name, mediaType, url }) => ({ type: 'file', filename: name, mediaType, url });
    const initial = earlier.map((file) => ({ id: 'old', role: 'user', parts: [toPart(file)] }));
    const chat = openChat(url, initial);
    const shownIn = ({ messages }) =>
      messages.flatMap(({ role, parts }) => (role === 'assistant' ? parts.flatMap(({ text }) => text ?? []) : []));

    return {
      send: (files = []) => chat.sendMessage({ text: 'Go', files: files.map(toPart) }),
      approve: () => answer(chat, true),
      shown: () => shownIn(chat),
      shownAfterReload: async () => shownIn(await reload(url)),
    };
  },

  'AG-UI'(url, earlier = []) {
    const toPart = ({ name, mediaType, url }) => ({
      type: 'document',
      source: { type: 'url', value: url, mimeType: mediaType },
      metadata: { filename: name },
    });
    const open = (initialMessages) =>
      new HttpAgent({ url: `${url}/v1/ag-ui`, headers: bearer(), threadId: 'chat', initialMessages });
    const reply = { id: 'reply', role: 'assistant', content: '' };
    const agent = open(earlier.flatMap((file) => [{ id: 'old', role: 'user', content: [toPart(file)] }, reply]));
    const shownIn = ({ messages }) => messages.flatMap(({ role, content }) => (role === 'assistant' && content) || []);
    const approval = ({ id }) => ({ interruptId: id, status: 'resolved', payload: { approved: true } });

    return {
      send(files = []) {
        const content = [{ type: 'text', text: 'Go' }, ...files.map(toPart)];
        agent.addMessage({ id: crypto.randomUUID(), role: 'user', content });
        return agent.runAgent();
      },
      approve: () => agent.runAgent({ resume: agent.pendingInterrupts.map(approval) }),
      shown: () => shownIn(agent),
      async shownAfterReload() {
        const later = open();
        await later.runAgent();
        return shownIn(later);
      },
    };
  },
};

describe.each(Object.entries(FRONT_ENDS))('a page on %s', (_name, open) => {
  it.each([
    ['empty_reply', { text: '' }, {}],
    ['refusal', { finishReason: 'refusal' }, {}],
    ['max_output', { finishReason: 'length' }, {}],
    ['max_ticks', UNKNOWN, { maxTicks: 1 }],
    ['max_tokens', UNKNOWN, { maxTokens: 1 }],
    ['max_cost', { ...UNKNOWN, usage: { cost: 2 } }, { maxCost: 1 }],
    ['repeated_failure', UNKNOWN, {}],
  ])('shows why a turn ended with %s, also after a reload', async (stopReason, reply, app) => {
    const page = open((await startShop(() => reply, { app })).url);
    await page.send();

    expect(page.shown()).toEqual([describeStopReason(stopReason)]);
    expect(await page.shownAfterReload()).toEqual(page.shown());
  });

  it('shows that a turn was aborted, and keeps that in its place as the chat goes on', async () => {
    const abort = async () => {
      await post('sessions/chat/abort', {});
      return { hang: true };
    };
    const { url, post } = await startShop([abort, 'Back']);
    const page = open(url);
    await page.send();
    await page.send();

    expect(page.shown()).toEqual([describeStopReason('aborted'), 'Back']);
    expect(await page.shownAfterReload()).toEqual(page.shown());
  });

  it('shows after a reload why a turn failed', async () => {
    const page = open((await startShop([new Error('No credit')])).url);
    await Promise.allSettled([page.send()]);

    expect(await page.shownAfterReload()).toEqual([expect.stringContaining('No credit')]);
  });

  it('gives the model text files as text, in every form of data URL', async () => {
    const texts = [];
    async function read({ messages, readBlob }) {
      for (const { hash, mediaType, charset } of messages[0].content.filter(({ type }) => type === 'file')) {
        texts.push([mediaType, new TextDecoder(charset).decode(await readBlob(hash))]);
      }
      return 'Seen';
    }

    const page = open((await startShop([read], TEXT_ONLY)).url);
    await page.send([
      { name: 'data.json', mediaType: '', url: `data:application/json;charset=utf-8;base64,${base64('[1009]')}` },
      { name: 'a.yaml', mediaType: 'application/yaml', url: 'data:application/yaml,caf%C3%A9:%20100% ü' },
      { name: 'Dockerfile', mediaType: '', url: `data:;base64,${base64('FROM scratch')}` },
      { name: 'a.csv', mediaType: '', url: `data:text/csv;charset=iso-8859-1;base64,${base64('né', 'latin1')}` },
    ]);

    expect(texts).toEqual(['[1009]', 'café: 100% ü', 'FROM scratch', 'né'].map((text) => ['text/plain', text]));
    expect(page.shown()).toEqual(['Seen']);
  });

  it('is told of a file that is left out, also after a reload', async () => {
    const page = open((await startShop(['Seen'], TEXT_ONLY)).url);
    await page.send([ZIP]);

    expect(page.shown()).toEqual(['Seen', LEFT_OUT]);
    expect(await page.shownAfterReload()).toEqual(page.shown());
  });

  it('is told of it before it approves anything, and only once', async () => {
    const { url, refunds } = await startShop([{ calls: [refund(1)] }, 'Done'], TEXT_ONLY);
    const page = open(url);

    await page.send([ZIP]);
    expect(page.shown()).toEqual([LEFT_OUT]);

    await page.approve();
    expect(page.shown().sort()).toEqual(['Done', LEFT_OUT]);
    expect(refunds).toEqual([1]);
  });

  it('gives the model no notice when its conversation begins a new session', async () => {
    const { url, app, model } = await startShop(['Seen', 'Again'], TEXT_ONLY);
    const page = open(url);
    await page.send([ZIP]);
    await app.deleteSession('chat');
    await page.send();

    const replies = model.requests[1].messages.filter(({ role }) => role === 'assistant');
    expect(replies.flatMap(({ content }) => content)).toEqual([{ type: 'text', text: 'Seen' }]);
  });

  it('is told, as is the model, that the files of a history that it posts are left out', async () => {
    const { url, model } = await startShop(['Seen']);
    const page = open(url, [ZIP]);
    await page.send();

    expect(page.shown()).toEqual(['Seen', expect.stringContaining('files of earlier messages are left out')]);
    expect(JSON.stringify(model.requests[0].messages)).toContain('files of this message are left out');
  });
});

it('AG-UI shows that a link is left out beside a file that is not', async () => {
  const { url } = await startShop(['Seen']);
  const content = [
    { type: 'image', source: { type: 'data', value: 'AQID', mimeType: 'image/png' } },
    { type: 'image', source: { type: 'url', value: `${url}/a.png` } },
  ];
  const initialMessages = [{ id: 'm', role: 'user', content }];
  const agent = new HttpAgent({ url: `${url}/v1/ag-ui`, headers: bearer(), threadId: 'chat', initialMessages });
  await agent.runAgent();

  expect(agent.messages[0].content).toEqual([{ type: 'text', text: expect.stringContaining('left out') }, ...content]);
});
