import { assertEqual, assertRejects } from '../suite.js';
import { SAY } from './cast.js';
import type { IClient } from './client.js';
import { callUnchecked } from './links.js';
import { assertRefused, callStatusesOf } from './outcomes.js';
import type { IHostCase } from './scene.js';
import { listIds } from './sessions.js';

const VERDICTS: Record<string, string> = { ok: 'ran', denied: 'denied' };

/** Has the model call a tool, and says whether that `ran`, was `denied` or `asked`. A prompt is answered with deny. */
async function tryCall({ session }: IClient, toolName: string, target?: string): Promise<string> {
  let hasAsked = false;
  const stop = session.onPrompt(({ promptId }) => {
    hasAsked = true;
    return session.resolvePermission(promptId, 'deny');
  });

  const status = callStatusesOf(await session.send(SAY.call(toolName, target))).join();
  stop();
  return hasAsked ? 'asked' : (VERDICTS[status] ?? status);
}

const BY_MODE = [
  ['plan', ['ran', 'denied', 'denied']],
  ['default', ['ran', 'asked', 'asked']],
  ['acceptEdits', ['ran', 'ran', 'asked']],
  ['bypassPermissions', ['ran', 'ran', 'ran']],
] as const;

/** The cases for `ISessionPermissions`. */
export const permissionCases: IHostCase[] = [
  {
    name: 'each mode lets through the effects that its table says',
    async run({ create }): Promise<void> {
      const client = await create();
      assertEqual(client.session.getPermissionMode(), 'default', 'the first mode');

      for (const [mode, expected] of BY_MODE) {
        await client.session.setPermissionMode(mode);
        assertEqual(client.session.getPermissionMode(), mode, 'the mode');

        const seen = [await tryCall(client, 'look'), await tryCall(client, 'change'), await tryCall(client, 'launch')];
        assertEqual(seen, expected, `what becomes of inspect, modify and execute in ${mode} mode`);
      }
    },
  },
  {
    name: "a session's rules add to the host's, and a deny rule wins",
    settings: { permissions: { deny: ['launch(rm*)'] } },
    async run({ create, effects }): Promise<void> {
      const client = await create({ permissions: { allow: ['launch'], ask: ['look'] } });
      const seen = [
        await tryCall(client, 'launch', 'ls'),
        await tryCall(client, 'launch', 'rmdir'),
        await tryCall(client, 'look'),
      ];

      assertEqual(seen, ['ran', 'denied', 'asked'], 'what becomes of the calls');
      assertEqual(effects, ['launched ls'], 'what ran');
    },
  },
  {
    name: 'allow-session grants only the rule that was shown, in that session, until it is cleared',
    async run({ create }): Promise<void> {
      const client = await create();
      const { session } = client;
      const { promptId, completed } = await client.prompt('launch', 'ls');
      await session.resolvePermission(promptId, 'allow-session');
      await completed;

      assertEqual(session.getSessionAllowedTools(), ['launch(ls)'], 'the grants');
      assertEqual(await tryCall(client, 'launch', 'ls'), 'ran', 'the granted call');
      assertEqual(await tryCall(client, 'launch', 'pwd'), 'asked', 'another call of the tool');
      assertEqual(await tryCall(await create(), 'launch', 'ls'), 'asked', 'the call in another session');

      await session.clearSessionAllowedTools();
      assertEqual(session.getSessionAllowedTools(), [], 'the grants after clearing');
      assertEqual(await tryCall(client, 'launch', 'ls'), 'asked', 'the call after clearing');
    },
  },
  {
    name: 'a looser mode leaves an open prompt open',
    async run({ create, effects }): Promise<void> {
      const { session, prompt } = await create();
      const { promptId, completed } = await prompt('change');

      await session.setPermissionMode('bypassPermissions');
      await session.resolvePermission(promptId, 'deny');
      assertEqual([callStatusesOf(await completed), effects], [['denied'], []], 'the call, and what ran');
    },
  },
  {
    name: 'deny rules come before plan mode, ask rules, allow rules and the table, in that order',
    async run({ create }): Promise<void> {
      const client = await create({ permissions: { deny: ['launch(rm*)'], ask: ['launch(git*)'], allow: ['launch'] } });
      const launch = (command: string): Promise<string> => tryCall(client, 'launch', command);
      const tryAll = async (): Promise<string[]> => [await launch('rm'), await launch('git'), await launch('ls')];

      await client.session.setPermissionMode('bypassPermissions');
      assertEqual(await tryAll(), ['denied', 'asked', 'ran'], 'what becomes of the calls in the loosest mode');

      await client.session.setPermissionMode('plan');
      assertEqual(await tryAll(), ['denied', 'denied', 'denied'], 'what becomes of the calls in plan mode');
    },
  },
  {
    name: 'a malformed rule or an unknown mode is refused',
    async run({ create, host }): Promise<void> {
      await assertRejects(create({ permissions: { deny: ['launch(rm'] } }), 'invalid_argument', 'a malformed rule');
      assertEqual(await listIds(host), [], 'the sessions');

      const { session, link } = await create();
      const setUnknown = (): Promise<unknown> => callUnchecked(link, 'setPermissionMode', { mode: 'reckless' });
      await assertRefused(session, setUnknown, 'invalid_argument', 'an unknown mode');
    },
  },
  {
    name: 'a request that nobody answers within promptTimeoutMs is denied',
    async run({ create, clock, effects }): Promise<void> {
      const { session, prompt } = await create({ promptTimeoutMs: 7000 });
      const { promptId, completed } = await prompt('change');

      await clock.waitForTimer(({ delayMs }) => delayMs === 7000);
      await clock.advance(7000);

      assertEqual([callStatusesOf(await completed), effects], [['denied'], []], 'the call, and what ran');
      await assertRejects(session.resolvePermission(promptId, 'allow'), 'prompt_settled', 'a late answer');
    },
  },
];
