import { describe, expect, it } from 'vitest';
import { afterCrash, calls, resultsIn, startApp, tool } from '../testing/harness.fixture.js';

/** An app whose rules and extension depend on the folder. Only `/open` allows the tool. */
function startByFolder(options = {}) {
  const events = [];

  function configure(_header, { cwd }) {
    if (cwd === '/refused') throw new Error('Bad settings.');

    const extension = {
      name: 'here',
      tools: () => (cwd === '/broken' ? Promise.reject(new Error('No tools.')) : [tool('go', 'execute', () => cwd)]),
      hooks: { onOpen: () => void events.push(`open ${cwd}`), onClose: () => void events.push(`close ${cwd}`) },
    };
    return { extensions: [extension], permissions: cwd === '/open' ? { allow: ['go'] } : { deny: ['go'] } };
  }

  const script = ({ messages }) => (messages.at(-1).role === 'user' ? calls('go') : 'Done');
  return { ...startApp(script, { configure, ...options }), events };
}

const outcomeIn = async (session) => resultsIn(await session.send('Go'))[0][0];

describe('a session that moves', () => {
  it.each([
    ['setCwd', (_app, session) => session.setCwd('/shut')],
    ['app.session', (app) => app.session({ sessionId: 's', cwd: '/shut' })],
  ])('by %s gets what configure gives for its new folder, also after a restart', async (_way, move) => {
    const { app, store, events } = startByFolder();
    const session = await app.session({ sessionId: 's', cwd: '/open' });
    expect(await outcomeIn(session)).toBe('ok');

    await move(app, session);
    expect(await outcomeIn(session)).toBe('denied');
    expect(events).toEqual(['open /open', 'close /open', 'open /shut']);

    const restarted = startByFolder({ store: await afterCrash(store) });
    expect(await outcomeIn(await restarted.app.session({ sessionId: 's' }))).toBe('denied');
  });

  it.each([
    ['/refused', 'Bad settings', []],
    ['/broken', 'No tools', ['close /broken']],
  ])('to %s stays where it was, with its old rules', async (cwd, message, closed) => {
    const { app, events } = startByFolder();
    const session = await app.session({ cwd: '/open' });

    await expect(session.setCwd(cwd)).rejects.toThrow(message);
    expect([session.getCwd(), await outcomeIn(session)]).toEqual(['/open', 'ok']);
    expect(events).toEqual(['open /open', ...closed]);
  });
});
