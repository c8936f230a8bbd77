import { existsSync, readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEMO, scratch } from './cli.fixture.js';

it('plays the tour when there is no terminal, and leaves nothing behind', async () => {
  const { holdfast, home, project, temporary } = scratch();
  const { code, stdout, stderr } = await holdfast([], { entry: 'start.js' });

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/ok +it died of SIGKILL.*ok +turn 1 finished.*ok +turn 2 finished.*ok +the tool ran once/s);
  expect([...readdirSync(temporary), ...readdirSync(project)]).toEqual([]);
  expect(existsSync(home)).toBe(false);
});

it('works in the folder that npm was called from', async () => {
  const { holdfast, root, project, read } = scratch();
  const options = { entry: 'start.js', cwd: root, env: { INIT_CWD: project } };

  await holdfast(['run', ...DEMO, '--allow', 'write', 'write a.txt here'], options);
  expect(read('a.txt')).toBe('here\n');
});
