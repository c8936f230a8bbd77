import { createApp, MemorySessionStore } from '@holdfast/framework';
import { expect, it, onTestFinished } from 'vitest';
import { codingTools } from '../index.js';
import { createObedientModel, openSession } from '../session.fixture.js';

const asking = (input) => JSON.stringify({ toolName: 'ask_user', input });
const resultOf = ({ messages }) => messages.find(({ role }) => role === 'tool').content[0].text;

it.each([
  [{}, 'blue', 'The user answered: blue'],
  [{ options: ['red'] }, 'green', 'The user answered: green'],
  [{ options: ['red', 'blue'], multiple: true }, ['red', 'blue'], 'The user answered: ["red","blue"]'],
  [{ options: [] }, null, 'The user did not answer'],
])('with %j, gives the answer %j to the model', async (input, answer, expected) => {
  const { session } = await openSession();
  session.onPrompt(({ promptId }) => session.resolveAsk(promptId, answer));

  expect(resultOf(await session.send(asking({ question: 'Colour?', ...input })))).toContain(expected);
});

it('keeps its question open across a restart', async () => {
  const store = new MemorySessionStore();
  const start = () => createApp({ model: createObedientModel(), store, extensions: [codingTools()] });

  const first = start();
  const before = await first.session({ sessionId: 'asking' });
  const { turnId } = await before.submit(asking({ question: 'Colour?' }));
  const { promptId } = await new Promise((resolve) => before.onPrompt(resolve));
  await first.close();

  const second = start();
  onTestFinished(() => second.close());
  const after = await second.session({ sessionId: 'asking' });
  await after.resolveAsk(promptId, 'blue');

  expect(resultOf(await (await after.getTurn(turnId)).completed)).toBe('The user answered: blue');
});
