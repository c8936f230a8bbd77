import { assert, assertEqual } from '../suite.js';
import { SAY } from './cast.js';
import { assertRefused, callStatusesOf, linesOf } from './outcomes.js';
import type { IHostCase } from './scene.js';

/** The cases for `ISessionRuntimeTools`. */
export const runtimeToolCases: IHostCase[] = [
  {
    name: 'only the active tools are offered and run, and null brings them all back',
    async run({ create, model }): Promise<void> {
      const { session } = await create();
      const all = session.listRuntimeTools();
      const active = (): string[] =>
        session.listRuntimeTools().flatMap(({ name, isActive }) => (isActive ? [name] : []));
      assertEqual(all.find(({ name }) => name === 'launch')?.effect, 'execute', "a listed tool's effect");

      await session.setActiveTools(['change']);
      assertEqual(active(), ['change'], 'the active tools');
      assertEqual(callStatusesOf(await session.send(SAY.call('look'))), ['error'], 'the call of an inactive tool');
      assertEqual(
        model.requests[0]?.tools.map(({ name }) => name),
        ['change'],
        'the tools offered',
      );

      await session.setActiveTools(null);
      assertEqual(
        active(),
        all.map(({ name }) => name),
        'the active tools after null',
      );
    },
  },
  {
    name: 'an unknown or inactive tool is refused',
    async run({ create }): Promise<void> {
      const { session } = await create({ activeTools: ['change'] });

      await assertRefused(
        session,
        () => session.setActiveTools(['look', 'unknown']),
        'invalid_argument',
        'activating an unknown tool',
      );
      await assertRefused(
        session,
        () => session.invokeRuntimeTool('unknown'),
        'invalid_argument',
        'invoking an unknown tool',
      );
      await assertRefused(
        session,
        () => session.invokeRuntimeTool('look'),
        'invalid_argument',
        'invoking an inactive tool',
      );
    },
  },
  {
    name: "invokeRuntimeTool gives the tool's result, and the model is not told",
    async run({ create, model }): Promise<void> {
      const { session } = await create();

      assertEqual(
        linesOf([await session.invokeRuntimeTool('look', { target: 'b' })]),
        ['tool: looked at b'],
        'the result',
      );
      assertEqual(
        (await session.invokeRuntimeTool('look', { target: 1 })).status,
        'error',
        'a call with bad arguments',
      );
      assertEqual([session.getMessages(), model.requests.length], [[], 0], 'the messages and the requests');
    },
  },
  {
    name: 'invokeRuntimeTool goes through the rules, and asks',
    async run({ create, effects }): Promise<void> {
      const { session, eventsOf } = await create({ permissions: { deny: ['launch'] } });
      session.onPrompt(({ promptId }) => session.resolvePermission(promptId, 'allow'));

      assertEqual((await session.invokeRuntimeTool('launch', { target: 'a' })).status, 'denied', 'a forbidden call');
      await session.invokeRuntimeTool('change', { target: 'a' });

      assertEqual(
        eventsOf('permission_request').map(({ toolName }) => toolName),
        ['change'],
        'what was asked about',
      );
      assertEqual(effects, ['changed a'], 'what ran');
    },
  },
  {
    name: 'executeBash runs unasked in the working directory, and its output joins the conversation',
    async run({ create, model }): Promise<void> {
      const { session, waitFor } = await create({ cwd: '/project' });
      await assertRefused(session, () => session.executeBash(''), 'invalid_argument', 'an empty line');

      const output = 'ran make in /project';
      assertEqual(await session.executeBash('make', 'Build'), { output, exitCode: 3, timedOut: false }, 'the result');
      await waitFor('user_message');

      assert(linesOf(session.getMessages()).join().includes(output), 'the conversation to have the output');
      assertEqual([session.isRunning(), model.requests.length], [false, 0], 'whether a turn runs, and the requests');
    },
  },
];
