import { estimateRequestTokens } from '@holdfast/interface/model';
import { checkRequest, createScriptedModel } from '@holdfast/interface/session/testing';
import { describe, expect, it } from 'vitest';

const text = (value) => ({ type: 'text', text: value });
const user = (...content) => ({ role: 'user', content });
const assistant = (...content) => ({ role: 'assistant', content });
const call = (id, toolName = 'read', input = {}) => ({ type: 'tool_call', id, toolName, input });
const result = (id, toolName = 'read', content = [text('ok')]) => ({ id, toolName, content, isError: false });
const tool = (...results) => ({ role: 'tool', results });
const file = (size, mediaType = 'image/png') => ({ type: 'file', hash: 'a'.repeat(64), mediaType, size });
const offered = (name) => ({ name, description: '', inputSchema: { type: 'object' } });

const HI = user(text('Hi'));
const requestOf = (messages = [HI], rest = {}) => ({ sessionId: 's', instructions: '', tools: [], messages, ...rest });
const open = (model, signal = new AbortController().signal) =>
  model.stream(requestOf(), signal)[Symbol.asyncIterator]();

async function play(model, request = requestOf()) {
  const parts = [];
  for await (const part of model.stream(request, new AbortController().signal)) parts.push(part);
  return parts;
}

/** Whether a promise is still waiting when everything that could settle has. */
const isWaiting = (promise) =>
  Promise.race([
    Promise.allSettled([promise]).then(() => false),
    new Promise((resolve) => setImmediate(resolve, true)),
  ]);

describe('a scripted reply', () => {
  it('streams thinking, text and calls in order, with estimated usage', async () => {
    const calls = [
      { toolName: 'read', input: { path: 'a' } },
      { toolName: 'bash', arguments: '{"cut', id: '' },
    ];
    const model = createScriptedModel([{ thinking: 'Hm', text: ['He', 'llo'], calls, finishReason: 'length' }]);

    expect(await play(model)).toEqual([
      { type: 'thinking_delta', text: 'Hm', providerData: { signature: expect.any(String) } },
      { type: 'text_delta', text: 'He' },
      { type: 'text_delta', text: 'llo' },
      { type: 'tool_call', id: 'call_1_1', toolName: 'read', arguments: '{"path":"a"}' },
      { type: 'tool_call', id: '', toolName: 'bash', arguments: '{"cut' },
      { type: 'finish', reason: 'length', usage: { inputTokens: estimateRequestTokens(requestOf()), outputTokens: 8 } },
    ]);
  });

  it('can be text, an error, a function or raw parts, and then the script runs out', async () => {
    const raw = [{ type: 'keep_alive' }];
    const model = createScriptedModel(['One', new Error('Down'), (request) => request.sessionId, raw]);

    expect((await play(model))[0].text).toBe('One');
    await expect(play(model)).rejects.toThrow('Down');
    expect((await play(model))[0].text).toBe('s');
    expect(await play(model)).toEqual(raw);
    await expect(play(model)).rejects.toMatchObject({
      message: expect.stringContaining('ran out of script: it was asked for reply 5'),
      details: { retryable: false },
    });
  });

  it('waits part-way until a promise resolves', async () => {
    let release;
    const stream = open(createScriptedModel([{ text: 'Half', until: new Promise((resolve) => (release = resolve)) }]));

    expect((await stream.next()).value.text).toBe('Half');
    const ending = stream.next();
    expect(await isWaiting(ending)).toBe(true);
    release();
    expect((await ending).value.type).toBe('finish');
  });

  it('stops waiting when it is aborted, unless it hangs', async () => {
    const controller = new AbortController();
    const model = createScriptedModel([{ until: new Promise(() => {}) }, () => new Promise(() => {}), { hang: true }]);
    const [held, undecided, hung] = [1, 2, 3].map(() => open(model, controller.signal).next());
    expect(await isWaiting(Promise.race([held, undecided, hung]))).toBe(true);

    controller.abort(new Error('Stop'));

    await Promise.all([held, undecided].map((stopped) => expect(stopped).rejects.toThrow('Stop')));
    expect(await isWaiting(hung)).toBe(true);
  });

  it('can close with no finish, or fail after some text', async () => {
    const model = createScriptedModel([
      { text: 'Half', cut: true },
      { text: 'Half', error: new Error('Reset') },
    ]);
    expect(await play(model)).toEqual([{ type: 'text_delta', text: 'Half' }]);

    const stream = open(model);
    expect((await stream.next()).value.text).toBe('Half');
    await expect(stream.next()).rejects.toThrow('Reset');
  });
});

describe('the scripted model', () => {
  it('records requests, and a refused one uses up no reply', async () => {
    const model = createScriptedModel(async (_request, index) => `Reply ${index}`, { id: 'other', contextWindow: 10 });
    const second = model.waitForRequest(2);

    await expect(play(model, requestOf([user(text('long '.repeat(20)))]))).rejects.toThrow('window holds 10');
    expect(await isWaiting(second)).toBe(true);
    expect((await play(model))[0].text).toBe('Reply 0');

    expect(await second).toBe(model.requests[1]);
    expect(model.rejections.map((error) => error.details.contextOverflow)).toEqual([true]);
    expect(model).toMatchObject({ id: 'other', contextWindow: 10 });
  });

  it('takes back reasoning only unchanged and under the same id, also in a new instance', async () => {
    const [, { providerData }] = await play(createScriptedModel([{ thinking: ['Let me ', 'see'] }]));
    const history = (thought) =>
      requestOf([HI, assistant({ type: 'thinking', text: thought, providerData }, text('A')), HI]);

    expect(await play(createScriptedModel(['Fine']), history('Let me see'))).toHaveLength(2);
    expect(checkRequest(history('Let me see.')).message).toContain('did not sign');
    expect(checkRequest(history('Let me see'), { id: 'other' }).message).toContain('did not sign');
  });

  it('takes back the reasoning that it sent as raw parts', async () => {
    const providerData = { signature: 'mine' };
    const model = createScriptedModel([
      [
        { type: 'thinking_delta', blockId: '1', text: 'Let me ' },
        { type: 'text_delta', text: 'A' },
        { type: 'thinking_delta', blockId: '1', text: 'see', providerData },
      ],
      'Fine',
    ]);
    const history = (rest) =>
      requestOf([HI, assistant({ type: 'thinking', text: 'Let me see', ...rest }, text('A')), HI]);
    await play(model);

    await expect(play(model, history({}))).rejects.toThrow('did not sign');
    expect(await play(model, history({ providerData }))).toHaveLength(2);
  });
});

describe('checking a request', () => {
  const LIMITED = { id: 'scripted', mediaTypes: ['image/*'], maxFiles: 2, maxFileBytes: 10, maxTotalFileBytes: 15 };
  const exchange = (id, name) => [assistant(call(id, name)), tool(result(id, name))];

  it('passes a valid conversation that is exactly at the limits', () => {
    const request = requestOf([user(text('😀'), file(10), file(5)), ...exchange('a'), HI, HI], {
      tools: [offered('read')],
    });

    expect(checkRequest(request, { ...LIMITED, contextWindow: estimateRequestTokens(request) })).toBeUndefined();
  });

  it.each([
    ['no messages', [], 'does not start with the user'],
    ['the assistant first', [assistant(text('A')), HI], 'does not start with the user'],
    ['the assistant last', [HI, assistant(text('A'))], 'ends with the assistant'],
    ['an empty message', [user()], 'empty content'],
    ['an empty result', [HI, assistant(call('a')), tool(result('a', 'read', []))], 'empty content'],
    ['no results', [HI, tool()], 'empty content'],
    ['a blank block', [user(text('Hi'), text(' \n'))], 'blank text block'],
    ['a call with no result', [HI, assistant(call('a')), HI], 'unpaired'],
    ['a result with no call', [HI, tool(result('a'))], 'unpaired'],
    ['results out of order', [HI, assistant(call('a'), call('b')), tool(result('b'), result('a'))], 'unpaired'],
    ['a repeated id', [HI, ...exchange('a'), ...exchange('a')], 'is repeated'],
    ['an empty id', [HI, ...exchange('')], 'is illegal'],
    ['an id with a colon', [HI, ...exchange('read:0')], 'is illegal'],
    ['a long id', [HI, ...exchange('a'.repeat(41))], 'is illegal'],
    ['an illegal name in a call', [HI, ...exchange('a', 'fs.read')], 'tool name "fs.read" is illegal'],
    ['half an emoji', [user(text('\ud83d'))], 'malformed'],
    ['half an emoji in a key', [HI, assistant(call('a', 'read', { '\ud83d': 1 })), tool(result('a'))], 'malformed'],
    ['unsigned reasoning', [HI, assistant({ type: 'thinking', text: 'Hm' }, text('A')), HI], 'did not sign'],
  ])('refuses %s', (_name, messages, problem) => {
    const error = checkRequest(requestOf(messages));

    expect(error.message).toContain(problem);
    expect(error).toMatchObject({ code: 'model_failed' });
    expect(error.details).toEqual({ retryable: false, status: 400 });
  });

  it.each([
    [{ instructions: ' ' }, 'only white space'],
    [{ instructions: '\udc00' }, 'malformed'],
    [{ tools: [offered('a b')] }, 'is illegal'],
    [{ tools: [offered('a'), offered('a')] }, 'is repeated'],
    [{ tools: [{ ...offered('a'), description: '\udc00' }] }, 'malformed'],
  ])('refuses %j', (rest, problem) => {
    expect(checkRequest(requestOf([HI], rest)).message).toContain(problem);
  });

  it.each([
    [[file(1, 'application/pdf')], 'cannot read'],
    [[file(0)], 'is empty'],
    [[file(11)], 'has 11 bytes'],
    [[file(1), file(1), file(1)], 'there are 3 files'],
    [[file(8), file(8)], '16 bytes in all'],
  ])('refuses files past its limits (%#)', (files, problem) => {
    expect(checkRequest(requestOf([user(...files)]), LIMITED)).toMatchObject({
      message: expect.stringContaining(problem),
      details: { retryable: false, fileRejected: true },
    });
  });
});
