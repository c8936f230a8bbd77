import { assert, assertEqual } from '../suite.js';
import { assertRefused, callStatusesOf, linesOf, pluck } from './assertions.js';
import type { THostCases } from './context.js';
import { SAY } from './model-and-tools.js';

/** The cases for `ISessionRuntimeTools`. */
export const runtimeToolCases: THostCases = {
  'only the active tools are offered and run, and null brings them all back': async ({ create, model }) => {
    const { session } = await create();
    const all = session.listRuntimeTools();
    const active = (): string[] => session.listRuntimeTools().flatMap(({ name, isActive }) => (isActive ? [name] : []));
    assertEqual(all.find(({ name }) => name === 'launch')?.effect, 'execute', "a listed tool's effect");

    await session.setActiveTools(['change']);
    assertEqual(active(), ['change'], 'the active tools');
    assertEqual(callStatusesOf(await session.send(SAY.call('look'))), ['error'], 'the call of an inactive tool');
    assertEqual(pluck(model.requests[0]?.tools ?? [], 'name'), ['change'], 'the tools offered');

    await session.setActiveTools(null);
    assertEqual(active(), pluck(all, 'name'), 'the active tools after null');
  },

  'an unknown or inactive tool is refused': async ({ create }) => {
    const { session } = await create({ activeTools: ['change'] });
    const attempts = {
      'activating an unknown tool': () => session.setActiveTools(['look', 'unknown']),
      'invoking an unknown tool': () => session.invokeRuntimeTool('unknown'),
      'invoking an inactive tool': () => session.invokeRuntimeTool('look'),
    };

    for (const [what, run] of Object.entries(attempts)) await assertRefused(session, run, 'invalid_argument', what);
  },

  "invokeRuntimeTool gives the tool's result, and the model is not told": async ({ create, model }) => {
    const { session } = await create();
    const good = await session.invokeRuntimeTool('look', { target: 'b' });
    const bad = await session.invokeRuntimeTool('look', { target: 1 });

    assertEqual(linesOf([good]), ['tool: looked at b'], 'the result');
    assertEqual(bad.status, 'error', 'a call with bad arguments');
    assertEqual([session.getMessages(), model.requests.length], [[], 0], 'the messages and the requests');
  },

  'invokeRuntimeTool goes through the rules, and asks': async ({ create, effects }) => {
    const { session, eventsOf } = await create({ permissions: { deny: ['launch'] } });
    session.onPrompt(({ promptId }) => session.resolvePermission(promptId, 'allow'));

    assertEqual((await session.invokeRuntimeTool('launch', { target: 'a' })).status, 'denied', 'a forbidden call');
    await session.invokeRuntimeTool('change', { target: 'a' });

    assertEqual(pluck(eventsOf('permission_request'), 'toolName'), ['change'], 'what was asked about');
    assertEqual(effects, ['changed a'], 'what ran');
  },

  'executeBash runs unasked in the working directory, and its output joins the conversation': async ({
    create,
    model,
  }) => {
    const { session, waitFor } = await create({ cwd: '/project' });
    await assertRefused(session, () => session.executeBash(''), 'invalid_argument', 'an empty line');

    const output = 'ran make in /project';
    assertEqual(await session.executeBash('make', 'Build'), { output, exitCode: 3, timedOut: false }, 'the result');
    await waitFor('user_message');

    assert(linesOf(session.getMessages()).join().includes(output), 'the conversation to have the output');
    assertEqual([session.isRunning(), model.requests.length], [false, 0], 'whether a turn runs, and the requests');
  },
};
