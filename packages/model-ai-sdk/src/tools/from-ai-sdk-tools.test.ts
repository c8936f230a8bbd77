import { anthropic } from '@ai-sdk/anthropic';
import { google } from '@ai-sdk/google';
import { openai } from '@ai-sdk/openai';
import { createApp } from '@holdfast/framework';
import { outputOf } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { sessionFromLink } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import * as ai6 from 'ai';
import * as ai7 from 'ai-v7';
import { anthropic as anthropicV4 } from 'anthropic-v4';
import { openai as openaiV4 } from 'openai-v4';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { fromAiSdkTools, loadAiSdkTools } from '../index.js';

const PNG = 'iVBORw0KGgoA';
const AMOUNT = { type: 'object', properties: { amount: { type: 'number' } }, required: ['amount'] };
const inputSchema = z.object({ amount: z.number() });
const INSPECTS = { pay: { effect: 'inspect' } };

/** A session whose model calls the first tool once. It gives the first prompt, or else the call's result. */
async function call(tools, { input = { amount: 5 }, caller, ...options } = {}) {
  const asks = { type: 'tool_call', id: 'c', toolName: tools[0].name, arguments: JSON.stringify(input) };
  const model = createScriptedModel([[asks, { type: 'finish', reason: 'stop' }], 'Done.']);
  const app = createApp({ model, tools, ...options });
  onTestFinished(() => app.close());

  const session = await sessionFromLink(await app.createSession({}, caller));
  const events = [];
  const prompted = new Promise((resolve) => {
    session.subscribe((event) => {
      events.push(event);
      if (event.promptId) resolve({ prompt: event });
    });
  });

  const turn = await session.submit('Go');
  const ended = turn.completed.then(({ messages }) => ({ result: messages.find(({ role }) => role === 'tool') }));
  return { ...(await Promise.race([prompted, ended])), ended, session, events, model };
}

describe.each([
  ['ai 6', ai6],
  ['ai 7', ai7],
])('a tool of %s', (_version, { tool, dynamicTool, jsonSchema, zodSchema, modelMessageSchema }) => {
  const pay = (rest) => ({ pay: tool({ inputSchema, execute: ({ amount }) => ({ paid: amount }), ...rest }) });

  it('runs with the id of its call, the context, a signal and the conversation so far', async () => {
    let options;
    const execute = (input, given) => {
      options = { ...given };
      return input;
    };
    const { result } = await call(fromAiSdkTools(pay({ execute }), INSPECTS), { context: { shop: 1 } });

    expect(outputOf(result)).toEqual({ amount: 5 });
    expect(options).toEqual({
      toolCallId: result.callId,
      abortSignal: expect.any(AbortSignal),
      context: { shop: 1 },
      experimental_context: { shop: 1 },
      messages: [{ role: 'user', content: [{ type: 'text', text: 'Go' }] }],
    });
  });

  it("gets earlier calls and results as the SDK's own messages", async () => {
    let messages;
    const execute = (input, given) => {
      messages = given.messages;
      return input;
    };
    const asks = [
      { type: 'provider_call', id: 's', toolName: 'search', input: {} },
      { type: 'provider_result', id: 's', toolName: 'search', output: ['found'] },
      { type: 'tool_call', toolName: 'pay', arguments: '{"amount":1}' },
      { type: 'finish', reason: 'stop' },
    ];
    const model = createScriptedModel([asks, asks.slice(2), 'Done.']);
    await call(fromAiSdkTools(pay({ execute }), INSPECTS), { model });

    expect(messages.map((message) => modelMessageSchema.parse(message).role)).toEqual(['user', 'assistant', 'tool']);
    expect(messages[2].content[0].output).toEqual({ type: 'json', value: { amount: 1 } });
  });

  const overTen = async ({ amount }) => amount > 10;
  it.each([
    ['nothing is stated', undefined, {}, 5, 'staff'],
    ['only the tool says that it need not ask', false, {}, 5, 'staff'],
    ['only its function says so', overTen, {}, 5, 'staff'],
    ['it inspects', undefined, { effect: 'inspect' }, 5, 'nobody'],
    ['it modifies', undefined, { effect: 'modify' }, 5, 'staff'],
    ['it inspects and needs approval', true, { effect: 'inspect' }, 5, 'staff'],
    ['its effect is stated and its function says no', overTen, { effect: 'execute' }, 5, 'nobody'],
    ['its function says yes', overTen, { effect: 'execute' }, 50, 'staff'],
    ['its function gives nothing', () => {}, { effect: 'execute' }, 5, 'staff'],
    ['the user is its approver', overTen, { effect: 'execute', approver: 'user' }, 50, 'user'],
    ['the app states an approval', false, { effect: 'inspect', approval: 'user' }, 5, 'user'],
  ])('asks the right person when %s', async (_when, needsApproval, settings, amount, expected) => {
    const tools = fromAiSdkTools(pay({ needsApproval }), { pay: settings });
    const { prompt, result } = await call(tools, { input: { amount }, caller: { principal: 'ann', access: 'chat' } });

    expect(result?.status === 'ok' ? 'nobody' : prompt.userMayApprove ? 'user' : 'staff').toBe(expected);
  });

  it('shows a customer its progress and result only if the app says so', async () => {
    const caller = { principal: 'ann', access: 'chat' };
    const tools = pay({
      async *execute() {
        yield 'secret';
      },
    });

    const hidden = await call(fromAiSdkTools(tools, INSPECTS), { caller });
    const shown = await call(fromAiSdkTools(tools, { pay: { effect: 'inspect', userSees: ['result'] } }), { caller });
    expect(JSON.stringify(hidden.events)).not.toMatch(/secret|amount/);
    expect(outputOf(shown.result)).toBe('secret');
  });

  it('shows what a generator yields as progress, and keeps the last', async () => {
    async function* execute() {
      yield { state: 'loading' };
      yield { state: 'ready' };
    }
    const { result, events } = await call(fromAiSdkTools(pay({ execute }), INSPECTS));

    const updates = events.filter(({ type }) => type === 'tool_update');
    expect(updates.map(({ details }) => details.state)).toEqual(['loading', 'ready']);
    expect(outputOf(result)).toEqual({ state: 'ready' });
  });

  it('ends a generator that ignores its signal when the turn is aborted', async () => {
    let close;
    const closed = new Promise((resolve) => {
      close = resolve;
    });
    async function* execute(_input, { context: abort, abortSignal }) {
      try {
        void abort();
        await new Promise((resolve) => abortSignal.addEventListener('abort', resolve));
        yield 1;
        close('went on');
      } finally {
        close('ended');
      }
    }
    const context = (given) => () => given.call('abort', {});
    await call(fromAiSdkTools(pay({ execute }), { pay: { effect: 'inspect', context } }));

    expect(await closed).toBe('ended');
  });

  const content = (...value) => ({ type: 'content', value });
  const image = { mediaType: 'image/png' };
  it.each([
    [{ type: 'text', value: 'Paid' }, 'ok', 'Paid', 0],
    [{ type: 'json', value: [1] }, 'ok', '[1]', 0],
    [{ type: 'error-json', value: { a: 1 } }, 'error', '{"a":1}', 0],
    [{ type: 'execution-denied', reason: 'No' }, 'error', 'No', 0],
    [content({ type: 'text', text: 'See' }, { type: 'image-data', data: PNG, ...image }), 'ok', 'See', 1],
    [content({ type: 'file', data: { type: 'data', data: Buffer.from(PNG, 'base64') }, ...image }), 'ok', '', 1],
    [content({ type: 'image-url', url: `data:image/png;base64,${PNG}` }), 'ok', '', 1],
    [content({ type: 'file', data: { type: 'url', url: new URL('https://a.test/b') } }), 'ok', 'https://a.test/b', 0],
    [content({ type: 'file-id', fileId: 'f' }), 'ok', '"file-id" is left out', 0],
    [{ type: 'unheard-of' }, 'error', 'The tool ran, but', 0],
  ])('gives the model %j, and a page the raw output', async (output, status, said, fileCount) => {
    const { result } = await call(fromAiSdkTools(pay({ toModelOutput: async () => output }), INSPECTS));

    expect([result.status, textOf(result)]).toEqual([status, expect.stringContaining(said)]);
    expect(result.content.filter(({ mediaType }) => mediaType === 'image/png')).toHaveLength(fileCount);
    if (status === 'ok') expect(outputOf(result)).toEqual({ paid: 5 });
  });

  const validate = (value) =>
    typeof value.amount === 'number' ? { success: true, value } : { success: false, error: new Error('bad amount') };
  it.each([
    ['zod 4', inputSchema],
    ['zod 3', z3.object({ amount: z3.number() })],
    ['zodSchema', zodSchema(inputSchema)],
    ['jsonSchema', jsonSchema(AMOUNT)],
    ['jsonSchema with validate', jsonSchema(() => AMOUNT, { validate })],
    ['a lazy schema', () => zodSchema(inputSchema)],
    ['a Standard Schema that is a function', Object.assign(() => {}, { '~standard': inputSchema['~standard'] })],
    ['a promise', jsonSchema(Promise.resolve(AMOUNT))],
  ])('shows and checks %s', async (_kind, schema) => {
    const tools = await loadAiSdkTools(pay({ inputSchema: schema }), INSPECTS);

    expect(tools[0].inputSchema).toMatchObject(AMOUNT);
    expect(await tools[0].parse({ amount: 1 })).toEqual({ amount: 1 });
    await expect(tools[0].parse({ amount: true })).rejects.toThrow(/amount/);
  });

  it.each([
    [{ allOf: [{ type: 'number' }, { maximum: 5 }] }, 5, 9],
    [{ type: 'number', multipleOf: 0.01 }, 19.99, 19.995],
    [{ type: 'array', maxItems: 1 }, [1], [1, 2]],
    [{ type: 'object', oneOf: [{ required: ['a'] }, { required: ['b'] }] }, { a: 1 }, {}],
    [{ type: 'string', pattern: '^\\p{L}+$' }, 'Zoë', '1'],
    [{ type: 'string', format: 'uri-reference' }, '/a/b', 1],
    [{ type: 'string', nullable: true }, null, 1],
    [{ $ref: '#/definitions/count' }, 1, 'one'],
    [{ $ref: '#/definitions/count', maximum: 5 }, 1, 9],
    [{ const: { format: 'a' } }, { format: 'a' }, {}],
    [{ minimum: 0, exclusiveMinimum: true, maximum: 1, exclusiveMaximum: false }, 1, 0],
    [{ pattern: '^[\\w-.]+\\_\\@$' }, 'a-b._@', 'a b_@'],
    [{ patternProperties: { '^x\\-': { type: 'number' } } }, { 'x-a': 1 }, { 'x-a': 'one' }],
    [{ pattern: '(?P<python>a)', maxLength: 1 }, 'a', 'aa'],
    [{ patternProperties: { '(?i)x': true }, additionalProperties: false, maxProperties: 1 }, { X: 1 }, { x: 1, X: 1 }],
    [{ $ref: 'elsewhere.json', type: 'number' }, 1, 'one'],
    [{ type: 'object', oneOf: [{ $ref: '#/components/Cat' }, { $ref: '#/components/Dog' }] }, {}, 1],
    [{ oneOf: [{ $ref: '#/components/Cat', type: ['object', 'null'] }, { type: 'null' }] }, null, 1],
    [{ format: 'date', oneOf: [{ minimum: 1 }, { maximum: 5 }] }, 9, 3],
    [{ type: 'string', not: { pattern: '(?i)^admin$' } }, 'bob', 1],
    [{ type: 'string', if: { pattern: '(?i)^admin$' }, else: { minLength: 9 } }, 'ADMIN', 1],
    [{ type: 'object', required: true }, {}, 1],
    [{ type: 'object', example: { id: 'one' }, 'x-sample': { id: 'one' } }, {}, 1],
    [{ additionalProperties: { type: 'number' } }, { a: 1 }, { '\ud800': 1, a: 'one' }],
  ])('is checked as JSON Schema means %j', async (value, good, bad) => {
    const schema = jsonSchema({ type: 'object', properties: { value }, definitions: { count: { type: 'number' } } });
    const [{ parse }] = fromAiSdkTools(pay({ inputSchema: schema }));

    expect(await parse({ value: good })).toEqual({ value: good });
    await expect(parse({ value: bad })).rejects.toThrow(/value/);
  });

  it('may be dynamic, have no schema, or have one that only the provider reads', async () => {
    const conditional = jsonSchema({ ...AMOUNT, dependentRequired: { a: ['b'] }, not: { required: ['c'] } });
    const [bare, odd] = fromAiSdkTools({
      bare: { execute: () => 1, description: 'Bare', inputExamples: [{ input: {} }] },
      odd: dynamicTool({ inputSchema: conditional, execute: () => 1 }),
    });

    expect(bare).toMatchObject({ inputSchema: { type: 'object' }, description: 'Bare\nExamples of its input:\n{}' });
    expect(await odd.parse({ amount: 1 })).toEqual({ amount: 1 });
  });

  it.each([
    [{ output: { city: 'Oslo' } }, 'ok', 'In Oslo'],
    [{ output: { city: 1 } }, 'error', 'its result is invalid'],
    [{ error: 'No signal' }, 'error', 'No signal'],
  ])('runs in the client without execute, which answers %j', async (answer, status, said) => {
    const toModelOutput = ({ output }) => ({ type: 'text', value: `In ${output.city}` });
    const tools = pay({ execute: undefined, outputSchema: z.object({ city: z.string() }), toModelOutput });
    const { prompt, session, ended } = await call(fromAiSdkTools(tools, INSPECTS));

    expect(prompt.clientCall).toEqual({ toolName: 'pay', input: { amount: 5 } });
    await session.resolveAsk(prompt.promptId, answer);
    const { result } = await ended;
    expect([result.status, textOf(result)]).toEqual([status, expect.stringContaining(said)]);
  });

  it.each([
    [pay(), { pya: {} }, /"pya" that is not in the set. The tools are: pay/],
    [pay(), { pay: { efect: 'inspect' } }, /efect/],
    [pay({ inputSchema: AMOUNT }), {}, /Wrap a JSON Schema/],
    [pay({ inputSchema: jsonSchema({ ...AMOUNT, allOf: [{ $id: 'a' }, { $id: 'a' }] }) }), {}, /Duplicate.*validate/],
    [pay({ inputSchema: z.string() }), {}, /must describe an object/],
    [pay({ inputSchema: jsonSchema(Promise.resolve(AMOUNT)) }), {}, /loadAiSdkTools/],
    [pay({ description: () => 'Pays' }), {}, /function for its description/],
    [pay({ execute: undefined }), { pay: { userSees: [] } }, /the page runs it/],
    [{ pay: { parameters: inputSchema } }, {}, /Rename it to inputSchema/],
    [{ 'pay.now': pay().pay }, {}, /pay\.now/],
    [Promise.resolve(pay()), {}, /promise/],
  ])('is refused with the cause (%#)', (tools, options, message) => {
    expect(() => fromAiSdkTools(tools, options)).toThrow(message);
  });
});

it('gives a tool only the context that its contextSchema names, and never quotes what does not fit', async () => {
  const contextSchema = ai7.zodSchema(z.object({ shop: z.number() }));
  const pay = ai7.tool({ inputSchema, contextSchema, execute: (_input, { context }) => context });
  const tools = fromAiSdkTools({ pay }, INSPECTS);

  expect(outputOf((await call(tools, { context: { shop: 1, key: 'secret' } })).result)).toEqual({ shop: 1 });
  expect(textOf((await call(tools, { context: { shop: 'secret' } })).result)).toBe(
    'The app\'s context does not fit the contextSchema of tool "pay".',
  );
});

describe("a provider's tool", () => {
  const execute = () => 'Ran';

  it.each([anthropic, anthropicV4])('runs where it should, in both versions (Anthropic %#)', ({ tools }) => {
    const set = { search: tools.webSearch_20250305({ maxUses: 2 }), page: tools.bash_20250124({ execute: null }) };
    const [search, page, here] = fromAiSdkTools({ ...set, here: tools.memory_20250818({ execute }) });

    expect([search.runsIn, page.runsIn, here.runsIn]).toEqual(['provider', 'client', undefined]);
    expect(search).toMatchObject({
      effect: 'inspect',
      provider: { id: 'anthropic.web_search_20250305', args: { maxUses: 2 } },
    });
    expect(here).toMatchObject({ effect: 'execute', provider: { id: 'anthropic.memory_20250818', args: {} } });
  });

  it.each([openai, openaiV4])('runs where its settings say (OpenAI %#)', ({ tools }) => {
    const set = {
      hosted: tools.shell({ environment: { type: 'containerAuto' } }),
      local: tools.shell({}),
      finder: tools.toolSearch(),
    };
    const made = fromAiSdkTools(set, { hosted: { effect: 'execute' } });

    expect(made.map(({ runsIn }) => runsIn)).toEqual(['provider', 'client', 'provider']);
  });

  it('runs on the sandbox that the app gives it', async () => {
    const sandbox = () => ({ run: ({ command }) => ({ stdout: `Ran ${command}` }) });
    const tools = fromAiSdkTools({ bash: anthropicV4.tools.bash_20250124() }, { bash: { approval: 'none', sandbox } });

    expect(textOf((await call(tools, { input: { command: 'ls' } })).result)).toContain('Ran ls');
  });

  it('is taken whichever it is', () => {
    const factories = [anthropic, anthropicV4, openai, openaiV4, google].flatMap(({ tools }) => Object.values(tools));
    const made = factories.flatMap((make) => fromAiSdkTools({ one: make({}) }, { one: { effect: 'execute' } }));

    expect(made.filter(({ provider }) => provider?.id)).toHaveLength(factories.length);
  });

  it('never runs unasked where nobody allowed that', () => {
    const search = anthropic.tools.webSearch_20250305({ needsApproval: true });
    const code = anthropic.tools.codeExecution_20250825();

    expect(() => fromAiSdkTools({ code })).toThrow(/state its effect/);
    expect(() => fromAiSdkTools({ search })).toThrow(/nobody can be asked/);
    expect(() => fromAiSdkTools({ code }, { code: { effect: 'execute', approval: 'user' } })).toThrow(/nobody can/);
  });
});
