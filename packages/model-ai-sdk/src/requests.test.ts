import { describe, expect, it } from 'vitest';
import { fromAiSdk } from './index.js';
import { ask, connect, EVERY_CLIENT, historyAfter, text, user } from './providers.fixture.js';

const image = { type: 'file', hash: 'image', mediaType: 'image/png', size: 14 };
const pdf = { type: 'file', hash: 'pdf', mediaType: 'application/pdf', size: 12, name: 'a.pdf' };
const IMAGE = btoa('bytes of image');
const PDF = btoa('bytes of pdf');

const call = { type: 'tool_call', id: 'c1', toolName: 'read', input: {} };
const toolLoop = (content = [text('Done')], isError = false) => [
  user(text('Go')),
  { role: 'assistant', content: [call] },
  { role: 'tool', results: [{ id: 'c1', toolName: 'read', content, isError }] },
];

async function bodyOf(client, request, setup = {}) {
  const { model, bodies } = await connect(client, setup);
  await ask(model, request);
  return bodies[0];
}

const messagesOf = (body) => (body.messages ?? body.input ?? body.contents).map((message) => JSON.stringify(message));

describe('settings', () => {
  it.each(EVERY_CLIENT)('reach %s with the instructions and tools', async (client) => {
    const modelId = client === 'responses' ? 'gpt-4.1' : undefined;
    const options = { temperature: 0.25, headers: { 'x-team': 'blue' } };
    const { model, bodies, headers } = await connect(client, { modelId, options });
    const inputSchema = { type: 'object', properties: { filePath: { type: 'string' } } };

    await ask(model, {
      instructions: 'Be brief',
      maxOutputTokens: 321,
      tools: [{ name: 'read', description: 'Reads', inputSchema }],
    });

    for (const piece of ['Be brief', '"filePath"', '"temperature":0.25', 'okens":321']) {
      expect(JSON.stringify(bodies[0])).toContain(piece);
    }
    expect(headers[0]['x-team']).toBe('blue');
  });

  it('leave optional arguments optional for the Responses API', async () => {
    const tools = [{ name: 'read', description: 'Reads', inputSchema: { type: 'object' } }];
    expect((await bodyOf('responses', { tools })).tools[0].strict).toBe(false);
  });

  it('let provider options win over defaults, and a thinking level win over them', async () => {
    const openai = { promptCacheKey: 'mine', reasoningSummary: null, reasoningEffort: 'low' };
    const body = await bodyOf('responses', { thinkingLevel: 'high' }, { options: { providerOptions: { openai } } });

    expect(body).toMatchObject({ prompt_cache_key: 'mine', store: false });
    expect(body.reasoning).toEqual({ effort: 'high' });
  });

  it('are reported when the provider ignores them', async () => {
    const warnings = [];
    await bodyOf('anthropic', {}, { options: { seed: 1, onWarning: (message) => warnings.push(message) } });
    expect(warnings).toEqual(['seed is not supported.']);
  });
});

describe('files', () => {
  it.each(EVERY_CLIENT)('from the user reach %s', async (client) => {
    const notes = { type: 'file', hash: 'notes', mediaType: 'text/markdown', size: 14, name: 'a.md' };
    const [message] = messagesOf(await bodyOf(client, { messages: [user(text('See'), image, pdf, notes)] }));

    for (const piece of [IMAGE, PDF, 'bytes of notes']) expect(message).toContain(piece);
  });

  it.each(['anthropic', 'anthropicV4'])('stay inside a result for %s', async (client) => {
    const { messages } = await bodyOf(client, { messages: toolLoop([text('See'), image, pdf]) });

    expect(messages[2].content[0].content).toMatchObject([
      text('See'),
      { type: 'image', source: { media_type: 'image/png', data: IMAGE } },
      { type: 'document', source: { data: PDF } },
    ]);
  });

  it.each(['responses', 'google'])('stay inside a result for %s', async (client) => {
    const messages = messagesOf(await bodyOf(client, { messages: toolLoop([image, pdf]) }));

    expect(messages).toHaveLength(3);
    for (const piece of [IMAGE, PDF]) expect(messages[2]).toContain(piece);
  });

  it.each([['chat'], ['compatible'], ['google', 'gemini-2.5-flash']])(
    'follow the results for %s',
    async (client, modelId) => {
      const messages = messagesOf(await bodyOf(client, { messages: toolLoop([text('See'), image]) }, { modelId }));

      expect(messages[2]).toContain('See\\n[A file (image/png) follows.]');
      expect(messages[2]).not.toContain(IMAGE);
      expect(messages[3]).toContain('"role":"user"');
      expect(messages[3]).toContain(IMAGE);
    },
  );

  it('follow a result that is an error, which stays an error', async () => {
    const { messages } = await bodyOf('anthropic', { messages: toolLoop([text('Failed'), image], true) });
    expect(messages[2].content).toMatchObject([{ is_error: true }, { type: 'text' }, { source: { data: IMAGE } }]);
  });

  it('that cannot be read fail with the error of the store, before any request', async () => {
    const { model, bodies } = await connect('anthropic');
    const error = new Error('No such blob');

    await expect(ask(model, { messages: [user(image)], readBlob: () => Promise.reject(error) })).rejects.toBe(error);
    expect(bodies).toEqual([]);
  });
});

describe('caching', () => {
  it.each(['anthropic', 'anthropicV4'])('marks the instructions and the last two ends for %s', async (client) => {
    const messages = [user(text('Old')), { role: 'assistant', content: [text('Reply')] }, ...toolLoop()];
    const body = await bodyOf(client, { instructions: 'Be brief', messages });

    expect(body.system[0].cache_control).toEqual({ type: 'ephemeral' });
    expect(messagesOf(body).map((message) => message.includes('cache_control'))).toEqual([
      false,
      false,
      true,
      false,
      true,
    ]);
  });

  it.each(['responses', 'chat'])('gives %s a key of at most 64 characters', async (client) => {
    expect((await bodyOf(client, {})).prompt_cache_key).toBe('ticket-42');
    expect((await bodyOf(client, { sessionId: 'x'.repeat(128) })).prompt_cache_key).toMatch(/^[0-9a-f]{64}$/);
  });

  it.each(['anthropic', 'responses'])('can be turned off for %s', async (client) => {
    expect(JSON.stringify(await bodyOf(client, {}, { options: { cache: false } }))).not.toContain('cache');
  });
});

describe('thinking levels', () => {
  const budget = (tokens) => ({ thinking: { type: 'enabled', budget_tokens: tokens } });
  const adaptive = (effort) => ({ thinking: { type: 'adaptive' }, output_config: { effort } });
  const gemini = (thinkingConfig) => ({ generationConfig: { thinkingConfig } });

  it.each([
    ['anthropic', 'claude-sonnet-4-5', 'medium', { ...budget(8192), max_tokens: 64_000 }],
    ['anthropic', 'claude-opus-4-20250514', 'xhigh', { ...budget(16_000), max_tokens: 32_000 }],
    ['anthropic', 'claude-sonnet-4-5', 'off', { thinking: { type: 'disabled' } }],
    ['anthropic', 'claude-opus-4-6', 'xhigh', adaptive('max')],
    ['anthropic', 'claude-opus-4-7', 'xhigh', adaptive('xhigh')],
    ['anthropic', 'claude-fable-5', 'off', adaptive('low')],
    ['anthropicV4', 'claude-sonnet-4-5', 'low', budget(4096)],
    ['anthropicV4', 'claude-sonnet-5', 'minimal', adaptive('low')],
    ['responses', 'gpt-5', 'off', { reasoning: { effort: 'minimal' } }],
    ['responses', 'gpt-5.1', 'off', { reasoning: { effort: 'none' } }],
    ['responses', 'gpt-5.1', 'xhigh', { reasoning: { effort: 'high', summary: 'auto' } }],
    ['responses', 'gpt-5.2', 'xhigh', { reasoning: { effort: 'xhigh' } }],
    ['responses', 'gpt-5.3-codex', 'off', { reasoning: { effort: 'low' } }],
    ['responses', 'gpt-6.1-terra', 'off', { reasoning: { effort: 'none' } }],
    ['responses', 'gpt-6.1-sol', 'off', { reasoning: { effort: 'low' } }],
    ['chat', 'o3', 'minimal', { reasoning_effort: 'low' }],
    ['google', 'gemini-2.5-flash', 'off', gemini({ thinkingBudget: 0 })],
    ['google', 'gemini-2.5-pro', 'off', gemini({ thinkingBudget: 128 })],
    ['google', 'gemini-3-pro-preview', 'medium', gemini({ thinkingLevel: 'high', includeThoughts: true })],
    ['google', 'gemini-3-flash-preview', 'off', gemini({ thinkingLevel: 'minimal' })],
    ['google', 'gemini-4-neon', 'xhigh', gemini({ thinkingLevel: 'xhigh' })],
    ['google', 'gemini-4-argon', 'xhigh', gemini({ thinkingLevel: 'high' })],
    ['google', 'gemini-flash-latest', 'off', gemini({ thinkingLevel: 'low' })],
    ['compatible', 'qwen3', 'xhigh', { reasoning_effort: 'high' }],
  ])('%s sends %s the level %s in its own terms', async (client, modelId, thinkingLevel, expected) => {
    expect(await bodyOf(client, { thinkingLevel }, { modelId })).toMatchObject(expected);
  });

  it.each([
    ['anthropic', 'claude-3-5-haiku-20241022'],
    ['chat', 'gpt-4o'],
    ['google', 'gemini-2.0-flash'],
  ])('%s sends none to %s, which cannot think', async (client, modelId) => {
    expect(JSON.stringify(await bodyOf(client, { thinkingLevel: 'high' }, { modelId }))).not.toMatch(/thinking|effort/);
  });

  it.each(EVERY_CLIENT)('%s sends none unless asked', async (client) => {
    expect(JSON.stringify(await bodyOf(client, {}))).not.toMatch(/thinking|effort/);
  });

  it('fit inside the output limit of the request', async () => {
    const limited = (maxOutputTokens) => bodyOf('anthropic', { thinkingLevel: 'high', maxOutputTokens });

    expect(await limited(4000)).toMatchObject({ ...budget(2000), max_tokens: 4000 });
    expect(await limited(1000)).toMatchObject({ thinking: { type: 'disabled' }, max_tokens: 1000 });
  });

  it('are left to a V4 provider whose API is not known', async () => {
    const body = await bodyOf('anthropicV4', { thinkingLevel: 'high' }, { settings: { name: 'unheard-of' } });
    expect(body.thinking.type).toBe('enabled');
  });

  it('reach a renamed provider once its API is given', async () => {
    const setup = { settings: { name: 'proxy' }, options: { api: 'anthropic' } };
    expect(await bodyOf('anthropic', { thinkingLevel: 'low' }, setup)).toMatchObject(budget(4096));
  });
});

describe('history', () => {
  const thinking = { type: 'thinking', text: 'Hm', providerData: { anthropic: { signature: 'signed' } } };
  const signedCall = { content: [thinking, { ...call, arguments: '{}' }] };

  async function after(client, replies, { makerId, ...setup } = {}) {
    const { model, bodies } = await connect(client, setup);
    await ask(model, { thinkingLevel: 'high', messages: historyAfter(model, replies, makerId) });
    return bodies[0];
  }

  it('from another model is marked as unsigned for Gemini 3', async () => {
    const marker = 'skip_thought_signature_validator';
    const direct = await after('google', [signedCall], { makerId: 'other' });
    const compatible = await after('compatible', [signedCall], { makerId: 'other', modelId: 'gemini-3-pro-preview' });

    expect(direct.contents[1].parts).toMatchObject([{ functionCall: { name: 'read' }, thoughtSignature: marker }]);
    expect(compatible.messages[1].tool_calls[0].extra_content).toEqual({ google: { thought_signature: marker } });
  });

  it("holds back Anthropic's budgeted thinking until another model's tool loop has ended", async () => {
    const answer = { content: [text('Finished')] };

    expect((await after('anthropic', [signedCall], { makerId: 'other' })).thinking.type).toBe('disabled');
    expect((await after('anthropic', [signedCall, answer], { makerId: 'other' })).thinking.type).toBe('enabled');
    expect((await after('anthropic', [signedCall])).thinking.type).toBe('enabled');
  });

  it.each([
    ['anthropic', 'claude-fable-5-1', 'high'],
    ['anthropic', 'claude-sonnet-5-5', undefined],
    ['anthropicV4', 'claude-opus-5-5', 'off'],
  ])('lets %s drop thinking that %s bound to an earlier request', async (client, modelId, thinkingLevel) => {
    const { model, bodies, headers } = await connect(client, { modelId });
    await ask(model, { thinkingLevel, messages: historyAfter(model, [signedCall]) });

    expect(bodies[0].thinking.block_binding).toEqual({ prefix_mismatch_behavior: 'drop_block' });
    expect(bodies[0].thinking.type).toBe(thinkingLevel && 'adaptive');
    expect(headers[0]['anthropic-beta']).toContain('thinking-binding-controls');
  });

  it.each([
    ['claude-fable-5', {}],
    ['claude-opus-5', {}],
    ['claude-opus-5-5', { sendThinking: false }],
  ])('says nothing of bound thinking to %s with %j', async (modelId, options) => {
    expect((await after('anthropic', [signedCall], { modelId, options })).thinking).not.toHaveProperty('block_binding');
  });

  it('keeps a rule for bound thinking that the options give', async () => {
    const anthropic = { thinking: { blockBinding: { prefixMismatchBehavior: 'error' } } };
    const setup = { modelId: 'claude-opus-5-5', options: { providerOptions: { anthropic } } };
    const body = await after('anthropic', [signedCall], setup);

    expect(body.thinking.block_binding).toEqual({ prefix_mismatch_behavior: 'error' });
  });

  it('from another model gets the reasoning field that DeepSeek requires', async () => {
    const body = await after('compatible', [signedCall], { makerId: 'other', modelId: 'deepseek-reasoner' });
    expect(body.messages[1].reasoning_content).toBe('');
  });

  it.each([
    ['mistral-large-latest', ['user', 'assistant', 'tool', 'assistant', 'user']],
    ['mistralai/Devstral-Small-2507', ['user', 'assistant', 'tool', 'assistant', 'user']],
    ['qwen3', ['user', 'assistant', 'tool', 'user']],
  ])('with a message or a file after results reaches %s as %j', async (modelId, roles) => {
    for (const messages of [[...toolLoop(), user(text('Stop'))], toolLoop([image])]) {
      const body = await bodyOf('compatible', { messages }, { modelId });
      expect(body.messages.map(({ role }) => role)).toEqual(roles);
    }
  });

  it('holds no reasoning for a server that refuses it', async () => {
    const body = await after('compatible', [signedCall], { options: { sendThinking: false } });
    expect(body.messages[1]).not.toHaveProperty('reasoning_content');
  });
});

describe('what is known of a model', () => {
  const infoOf = async (client, modelId, options = {}) => (await connect(client, { modelId, options })).model;

  it('comes from the catalogue', async () => {
    expect(await infoOf('anthropic', 'claude-sonnet-4-5-20250929')).toMatchObject({
      id: 'anthropic/claude-sonnet-4-5-20250929',
      contextWindow: 200_000,
      maxOutputTokens: 64_000,
      canThink: true,
      price: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
    });
    expect(await infoOf('google', 'gemini-2.5-pro')).toMatchObject({
      id: 'google/gemini-2.5-pro',
      contextWindow: 1_048_576,
    });
    expect((await infoOf('responses', 'o3-mini')).mediaTypes).toEqual(['text/*']);
  });

  it.each([
    ['compatible', 'gpt-4o'],
    ['anthropic', 'unheard-of'],
  ])('stays unknown for %s and %s', async (client, modelId) => {
    const model = await infoOf(client, modelId);
    for (const field of ['contextWindow', 'maxOutputTokens', 'price', 'canThink'])
      expect(model).not.toHaveProperty(field);
  });

  it('has no output limit that fills the window', async () => {
    const { model } = await connect('compatible', { modelId: 'deepseek-reasoner', settings: { name: 'deepseek' } });
    expect(model.maxOutputTokens ?? 0).toBeLessThan(model.contextWindow);
  });

  it('is overridden by options that have a value', async () => {
    const given = { id: 'mine', contextWindow: 9000, price: { input: 1, output: 2 }, mediaTypes: [], canThink: false };
    const model = await infoOf('anthropic', undefined, { ...given, maxOutputTokens: undefined, headers: { a: 'b' } });

    expect(model).toMatchObject({ ...given, maxOutputTokens: 64_000 });
    expect(model).not.toHaveProperty('headers');
  });

  it.each([{ contextWindow: -1 }, { contextWindw: 1 }, { api: 'soap' }])('is not taken from %j', async (options) => {
    await expect(infoOf('anthropic', undefined, options)).rejects.toMatchObject({ code: 'invalid_argument' });
  });

  it.each(['openai/gpt-5', undefined, { specificationVersion: 'v2', provider: 'a', modelId: 'b', doStream() {} }])(
    'is not taken from %j, which is no V3 or V4 model',
    (model) => expect(() => fromAiSdk(model)).toThrow(/specification v3 or v4/),
  );
});
