import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEMO } from '../cli.fixture.js';
import { configured, put } from '../settings/settings.fixture.js';

it('takes a rule for exactly the tools that a session can have', async () => {
  const { holdfast, home, stateOf } = configured();
  put(join(home, 'skills/any/SKILL.md'), '---\ndescription: Brings the skill tool\n---\nText');
  put(join(home, 'agents/any.md'), '---\ndescription: Brings the agent tool\n---\nText');
  await holdfast(['run', ...DEMO, '--session', 'a', 'help']);
  const names = (await stateOf('a')).ledger.setup.tools.map(({ name }) => name);

  const { stderr } = await holdfast(['run', ...DEMO, '--deny', 'unknown', 'help']);
  expect(stderr).toContain(`Use one of ${names.sort().join(', ')}.`);
});
