import { expect, it } from 'vitest';
import { expectRefusal } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';
import { configured, providerAt } from '../settings/settings.fixture.js';
import { KEY, openTerminal } from '../tui/terminal.fixture.js';

const replies = (count) => Array.from({ length: count }, () => ({ text: 'Hi.' }));
const modelsAsked = ({ requests }) => requests.map(({ body }) => JSON.parse(body).model);

it('takes the model from the user, the project, the environment and the flag, in rising order', async () => {
  const server = await serve(replies(5));
  const { holdfast } = configured({
    user: { model: 'p/user', providers: { p: providerAt(server) } },
    project: { model: 'p/project' },
  });
  const env = { HOLDFAST_MODEL: 'p/environment' };

  await holdfast(['run', 'Go']);
  await holdfast(['trust']);
  await holdfast(['run', 'Go']);
  await holdfast(['run', 'Go'], { env });
  await holdfast(['run', '--model', 'p/flag', 'Go'], { env });
  await holdfast(['run', '--continue', 'Go'], { env });

  expect(modelsAsked(server)).toEqual(['user', 'project', 'environment', 'flag', 'flag']);
});

it('keeps a model that was chosen in the chat, until --model names another', async () => {
  const server = await serve(replies(3));
  const user = { models: ['p/one', 'p/two', 'anthropic/keyless'], providers: { p: providerAt(server) } };
  const { holdfast } = configured({ user });

  const { stderr } = await holdfast([], { input: '/model p/two\nGo\n' });
  await holdfast(['run', '--continue', 'Go']);
  await holdfast(['run', '--continue', '--model', 'p/one', 'Go']);

  expect(stderr).toContain('anthropic/keyless is left out');
  expect(modelsAsked(server)).toEqual(['two', 'two', 'one']);
});

it('switches to a model that is not listed, at the address of its own provider', async () => {
  const [proxy, other] = [await serve(replies(1)), await serve(replies(2))];
  const { holdfast } = configured({ user: { providers: { q: providerAt(other) } } });
  const redirect = proxy.flags.slice(2);
  const lines = ['/model openai-compatible/two', 'Go', '/model anthropic/x', '/model q/three', 'Go', '/model', ''];

  const { stdout, stderr } = await holdfast(proxy.flags, { input: lines.join('\n') });
  expect(stderr).toContain('There is no API key for anthropic/x');
  expect(stdout).toContain('  openai-compatible/local\n  openai-compatible/two\n* q/three\n');

  expectRefusal(await holdfast(['run', '--continue', ...redirect, 'Go']), 2, /another provider's key/);
  await holdfast(['run', '--continue', 'Go']);
  expect([proxy, other].map(modelsAsked)).toEqual([['two'], ['three', 'three']]);
});

it('does not go on at the usual address with a session that used --base-url', async () => {
  const [usual, proxy] = [await serve([]), await serve(replies(2))];
  const { holdfast } = configured({ user: { providers: { p: providerAt(usual) } } });
  const redirect = ['--base-url', `${proxy.origin}/v1`];

  await holdfast(['run', '--model', 'p/m', ...redirect, 'Go']);
  expectRefusal(await holdfast(['run', '--continue', 'Go']), 2, /reached through --base-url/);
  await holdfast(['run', '--continue', ...redirect, 'Go']);

  expect([usual, proxy].map(modelsAsked)).toEqual([[], ['m', 'm']]);
});

it('gives a named provider its own key only, and keeps that from commands', async () => {
  const server = await serve([{ tool: 'bash', input: { command: 'echo "[$WORK_PASS]"' } }, { text: 'Done.' }]);
  const { holdfast } = configured({
    user: {
      providers: {
        work: providerAt(server, { type: 'openai', apiKey: `\${WORK_PASS}`, headers: { 'x-team': 'blue' } }),
        keyless: providerAt(server, { type: 'openai' }),
      },
    },
  });
  const run = (model, env) => holdfast(['run', '--model', model, '--allow', 'bash', 'Go'], { env });

  expectRefusal(await run('keyless/m', { OPENAI_API_KEY: 'sk-vendor' }), 2, /Set providers\.keyless\.apiKey/);
  expectRefusal(await run('work/m', {}), 2, /settings\.json:1: providers\.work: the variable WORK_PASS is not set/);
  expect((await run('work/m', { WORK_PASS: 'sk-work' })).code).toBe(0);

  expect(server.requests[0].headers).toMatchObject({ authorization: 'Bearer sk-work', 'x-team': 'blue' });
  expect(server.requests[1].body).toContain('[]');
  expect(server.requests[1].body).not.toContain('sk-work');
});

it('applies the fallback, the thinking level, limits and overrides', async () => {
  const server = await serve([{ status: 503 }, { tool: 'glob', input: { pattern: '*' } }]);
  const facts = { contextWindow: 50_000, price: { input: 1_000_000, output: 0 } };
  const { holdfast, stateOf } = configured({
    user: {
      model: 'p/main',
      fallbackModel: 'p/spare',
      thinkingLevel: 'high',
      providers: { p: providerAt(server) },
      modelOverrides: { 'p/spare': facts },
      limits: { maxRetries: 0, maxCost: 10 },
    },
  });
  const { stdout } = await holdfast(['run', '--session', 's', '--output', 'json', 'Go']);

  expect(modelsAsked(server)).toEqual(['main', 'spare']);
  expect(JSON.parse(stdout)).toMatchObject({ stopReason: 'max_cost', usage: { cost: 11 } });
  expect((await stateOf('s')).ledger.setup).toMatchObject({
    fallbackModel: facts,
    defaults: { thinkingLevel: 'high' },
  });
});

it.each([
  ['before any turn', '/rename Kept\n/model q/other\n'],
  ['and the conversation is rewound', 'Go\n/model q/other\n/rewind 1\n'],
])("never gives --base-url another provider's key, when /model chose that one %s", async (_name, input) => {
  const [proxy, other] = [await serve(replies(2)), await serve(replies(1))];
  const { holdfast } = configured({ user: { providers: { q: providerAt(other, { apiKey: 'key-of-q' }) } } });

  await holdfast(proxy.flags, { input });
  const result = await holdfast(['run', '--continue', ...proxy.flags.slice(2), 'Go']);

  expect(proxy.requests.map(({ headers }) => headers.authorization)).not.toContain('Bearer key-of-q');
  expectRefusal(result, 2, /another provider's key/);
});

it('keeps --base-url to its provider when the chat goes to a session of another', async () => {
  const [proxy, other] = [await serve(replies(2)), await serve(replies(2))];
  const providers = { p: providerAt(other), q: providerAt(other, { apiKey: 'key-of-q' }) };
  const place = configured({ user: { model: 'p/usual', providers } });

  await place.holdfast(['run', '--model', 'q/other', '--session', 'old', 'Go']);
  const terminal = openTerminal(place, proxy.flags.slice(2));
  await terminal.ready();
  terminal.type(KEY.paste('/sessions'), KEY.enter);
  await terminal.asks('· old');
  terminal.type(KEY.down, KEY.enter);
  await terminal.until(/Hi\..*Type a message/s);
  terminal.type('Again', KEY.enter);
  await terminal.until(/Hi\..*Hi\./s);

  expect(proxy.requests.map(({ headers }) => headers.authorization)).not.toContain('Bearer key-of-q');
  expect(modelsAsked(other)).toEqual(['other', 'other']);
});

it('gives a subagent the model that /model named, though --model names another', async () => {
  const delegate = { tool: 'agent', input: { agent: 'general-purpose', task: 'Look' } };
  const server = await serve([delegate, ...replies(2)]);

  await configured({}).holdfast(server.flags, { input: '/model openai-compatible/two\nGo\n' });
  expect(modelsAsked(server)).toEqual(['two', 'two', 'two']);
});
