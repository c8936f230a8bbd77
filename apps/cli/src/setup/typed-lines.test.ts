import { join } from 'node:path';
import { NodePromptHistory } from '@holdfast/store-file';
import { expect, it } from 'vitest';
import { scratch } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';

const UP = '\u001b[A';
const env = { TERM: 'xterm', NODE_OPTIONS: `--import=${new URL('as-terminal.fixture.mjs', import.meta.url)}` };

it('recalls a line from an earlier chat, and keeps none that was piped or starts with a space', async () => {
  const { start, holdfast, home } = scratch();
  const server = await serve(Array.from({ length: 4 }, () => ({ text: 'Heard.' })));

  async function type(keys) {
    const { child, until, done } = start(server.flags, { env });
    child.stdin.write(`${keys}\r`);
    await until('Heard.');
    child.stdin.end();
    await done;
  }

  await type('First words');
  await type(' Private words');
  await holdfast(server.flags, { input: 'Piped words\n' });
  await type(UP);

  expect(server.requests[3].body).toContain('First words');
  expect(await new NodePromptHistory(join(home, 'history.jsonl')).read()).toMatchObject([{ text: 'First words' }]);
});
