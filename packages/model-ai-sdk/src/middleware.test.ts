import { deepFreeze } from '@holdfast/interface/log';
import { describe, expect, it } from 'vitest';
import { fromAiSdk } from './index.js';
import { ask, text, user } from './providers.fixture.js';

const image = { type: 'file', hash: 'image', mediaType: 'image/png', size: 14 };
const signed = () => ({ anthropic: { signature: 'signed' }, local: { thoughtSignature: 'signed' } });

const conversation = (...files) => ({
  instructions: 'Be brief',
  thinkingLevel: 'off',
  tools: [{ name: 'read', description: 'Reads', inputSchema: { type: 'object', required: ['paths'] } }],
  messages: [
    user(text('Go'), ...files),
    {
      role: 'assistant',
      content: [
        { type: 'thinking', text: 'Hm', providerData: signed() },
        { type: 'tool_call', id: 'c1', toolName: 'read', input: { paths: [{ path: 'a' }] }, providerData: signed() },
      ],
    },
    { role: 'tool', results: [{ id: 'c1', toolName: 'read', content: [text('Done'), ...files], isError: false }] },
  ],
});

/** Changes every object and list that it can reach. */
function scribbleOn(value) {
  if (typeof value !== 'object' || value === null) return;

  for (const item of Object.values(value)) scribbleOn(item);
  if (Array.isArray(value)) value.push('scribbled');
  else value.scribbled = true;
}

describe.each([
  ['v3', 'anthropic.messages', 'claude-sonnet-4-5'],
  ['v4', 'anthropic.messages', 'claude-opus-5-5'],
  ['v3', 'openai.responses', 'gpt-5.1'],
  ['v3', 'google.generative-ai', 'gemini-3-pro'],
  ['v3', 'local.chat', 'deepseek'],
  ['v4', 'other', 'model'],
])('middleware that changes a %s call to %s in place', (specificationVersion, provider, modelId) => {
  it.each([[[]], [[image]]])('reaches neither the request nor a later call (%#)', async (files) => {
    const calls = [];
    async function doStream({ abortSignal: _signal, ...call }) {
      calls.push(structuredClone(call));
      scribbleOn(call);

      const usage = { inputTokens: {}, outputTokens: {} };
      return { stream: ReadableStream.from([{ type: 'finish', finishReason: { unified: 'stop' }, usage }]) };
    }

    const options = { headers: { team: 'blue' }, stopSequences: ['END'], providerOptions: { any: { list: [1] } } };
    const model = fromAiSdk({ specificationVersion, provider, modelId, doStream }, options);
    const request = conversation(...files);
    await ask(model, request);
    await ask(model, request);

    expect(request).toEqual(conversation(...files));
    expect(calls[1]).toEqual(calls[0]);
  });
});

describe.each([
  ['anthropic.messages', 'claude-sonnet-4-5'],
  ['openai.responses', 'gpt-5.1'],
  ['local.chat', 'deepseek'],
])("the provider's own client for %s", (provider, modelId) => {
  class Client {
    specificationVersion = 'v4';
    provider = provider;
    modelId = modelId;
    config = {};
    prompts = [];

    async doStream({ prompt }) {
      this.prompts.push(prompt);
      const usage = { inputTokens: {}, outputTokens: {} };
      return { stream: ReadableStream.from([{ type: 'finish', finishReason: { unified: 'stop' }, usage }]) };
    }
  }

  it('is sent what a fresh conversion gives, while what it has been sent is not converted again', async () => {
    const { messages, ...rest } = conversation();
    const answer = { role: 'assistant', content: [text('Read')] };
    deepFreeze([messages, answer]);
    const shell = { name: 'read', description: '', inputSchema: {}, provider: { id: 'openai.local_shell', args: {} } };
    const requests = [
      { messages },
      { messages: [...messages, answer, user(text('More'))] },
      { messages: [...messages, answer, user(text('Other'), image)] },
      { messages: [messages[0]] },
      { messages },
      { messages, tools: [shell] },
    ];

    const client = new Client();
    const model = fromAiSdk(client);

    for (const request of requests) {
      const fresh = new Client();
      await ask(model, { ...rest, ...request });
      await ask(fromAiSdk(fresh), { ...rest, ...request });
      expect(client.prompts.at(-1)).toEqual(fresh.prompts[0]);
    }

    const [first, second] = client.prompts;
    expect(second[1].content).toBe(first[1].content);
    expect(Object.isFrozen(first[1].content)).toBe(true);
  });

  it('is sent the new text of a message that its caller has changed in place', async () => {
    const client = new Client();
    const model = fromAiSdk(client);
    const messages = [user(text('Before'))];

    await ask(model, { messages });
    messages[0].content[0].text = 'After';
    await ask(model, { messages });

    expect(client.prompts.map((prompt) => prompt.at(-1).content[0].text)).toEqual(['Before', 'After']);
  });
});
