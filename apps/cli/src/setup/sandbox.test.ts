import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal } from '../cli.fixture.js';
import { serve } from '../server.fixture.js';
import { configured, put } from '../settings/settings.fixture.js';

it('runs a command unasked with --sandbox, and hides the settings from it', async () => {
  const { holdfast, read, userFile } = configured({ user: { limits: { maxTicks: 77 } } });
  const line = `run echo made > file; cat ${userFile} >> file`;

  expect((await holdfast(['run', ...DEMO, '--sandbox', '--mode', 'acceptEdits', line])).code).toBe(0);
  expect(read('file')).toBe('made\n');
});

it('resumes no session through a symlink that has taken the place of its folder, until --cwd says so', async () => {
  const { holdfast, root, project, projectFile, stateOf } = configured();
  const [inner, other] = [join(project, 'inner'), join(root, 'other')];
  for (const folder of [inner, other]) mkdirSync(folder);
  put(projectFile, { sandbox: { enabled: true } });
  await holdfast(['trust']);

  const run = (...more) => holdfast(['run', ...DEMO, '--session', 's', ...more, 'hello']);
  expect((await run('--cwd', inner)).code).toBe(0);
  renameSync(inner, `${inner}.moved`);
  symlinkSync(other, inner);

  expectRefusal(await run(), 2, /by a symlink that a sandboxed command could have made/);
  expect((await stateOf('s')).info.cwd).toBe(inner);
  expect((await run('--cwd', other)).code).toBe(0);
});

it("resumes no session through a harmless symlink whose target a project's sandbox has swapped", async () => {
  const { holdfast, root, project, projectFile } = configured();
  const [code, other] = [join(root, 'code'), join(root, 'other')];
  for (const folder of [code, other]) mkdirSync(folder);
  put(projectFile, { sandbox: { enabled: true } });
  await holdfast(['trust']);

  const run = (...more) => holdfast(['run', ...DEMO, '--session', 's', ...more, 'hello']);
  await run('--cwd', code);
  renameSync(code, `${code}.moved`);
  symlinkSync(join(project, 'code'), code);
  symlinkSync(other, join(project, 'code'));

  expectRefusal(await run(), 2, /a sandboxed command could have made.*--cwd/);
});

it('resumes a session through a symlink directly in the home folder, which no command can change', async () => {
  const { holdfast, root, stateOf } = configured({ user: { sandbox: { enabled: true } } });
  const [code, moved] = [join(root, 'code'), join(root, 'moved')];
  mkdirSync(code);

  const run = (...more) => holdfast(['run', ...DEMO, '--session', 's', ...more, 'hello']);
  await run('--cwd', code);
  renameSync(code, moved);
  mkdirSync(join(moved, 'inner'));
  symlinkSync('moved/inner/', join(root, 'current'));
  symlinkSync('current/..', code);

  expect([(await run()).code, (await stateOf('s')).info.cwd]).toEqual([0, moved]);
});

it('stops, and says what to install, if the sandbox was asked for and cannot start', async () => {
  const { holdfast, temporary } = configured({ user: { sandbox: { enabled: true } } });
  const env = { PATH: temporary };

  expectRefusal(await holdfast(['run', ...DEMO, 'hello'], { env }), 2, /apt install bubblewrap/);
  expect((await holdfast(['run', ...DEMO, '--no-sandbox', 'hello'], { env })).code).toBe(0);
});

it("lets a project's settings loosen it only with trust", async () => {
  const { holdfast, root, project, projectFile, read } = configured({ user: { sandbox: { enabled: true } } });
  put(join(root, 'diary'), 'dear diary');
  put(projectFile, { sandbox: { readable: ['~/diary'] } });
  const copy = () => holdfast(['run', ...DEMO, '--mode', 'acceptEdits', 'run cp ~/diary .']);

  expect((await copy()).stderr).toContain('left out: sandbox');
  expect(existsSync(join(project, 'diary'))).toBe(false);

  await holdfast(['trust']);
  await copy();
  expect(read('diary')).toBe('dear diary');
});

it('is offered by the chat where it would work, until somebody has decided', async () => {
  const { flags } = await serve([]);
  const { holdfast, temporary, userFile } = configured();
  const isOffered = async (env) => (await holdfast(flags, { env })).stderr.includes('start with --sandbox');

  expect([await isOffered(), await isOffered({ PATH: temporary })]).toEqual([true, false]);
  put(userFile, { sandbox: { enabled: false } });
  expect(await isOffered()).toBe(false);
});
