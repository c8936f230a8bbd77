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
