import { expect, test } from 'vitest';
import { checkSnippets } from './compile.js';
import { readPage } from './pages.js';
import { snippetsOf } from './snippets.js';

const START = `import { createApp } from '@holdfast/framework';
import { defineTool, type IToolContext, suspend } from '@holdfast/interface/tool';
import { z } from 'zod';
const common = { name: 'pay', description: 'Pays', input: z.object({ sum: z.number() }), effect: 'execute' as const };
const pay = defineTool({ ...common, run: ({ sum }, { context }: IToolContext<{ rate: number }>) => sum * context.rate });
const wait = () => suspend({ type: 'ask', question: 'Sure?' });`;

const RIGHT = [
  'await createApp({ model, tools: [pay], contextFor: () => ({ rate: 1 }) }).session();',
  'await createApp({ model, tools: [pay] }).session({ context: { rate: 1 } });',
  "defineTool({ ...common, run: wait, resume: () => 'Paid' });",
];

const WRONG = [
  'await createApp({ model, tools: [pay] }).session();',
  "createApp({ model, tools: [pay], contextFor: () => ({ rate: 'one' }) });",
  'defineTool({ ...common, run: wait });',
];

test('the compiler refuses a missing or wrong context, and `suspend` without `resume`', { timeout: 300_000 }, () => {
  const pages = [...RIGHT, ...WRONG].map((line) => readPage(line, `\`\`\`ts\n${START}\n${line}\n\`\`\`\n`));
  const refused = checkSnippets(pages.flatMap(snippetsOf)).map(({ path }) => path);

  expect([...new Set(refused)]).toEqual(WRONG);
});
