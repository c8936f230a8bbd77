import { createSessionBinder, isSessionChangeRefusal, SESSION_CHANGE_REFUSAL_CODES } from '@holdfast/interface/session';
import { expect, it } from 'vitest';
import { calls, nextPrompt, startApp, tool } from '../testing/harness.fixture.js';

async function startBinding({ script = () => 'Hello', maxSessions, caller } = {}) {
  const started = startApp(script, { tools: [tool('pay', 'execute')] });
  for (const sessionId of ['a', 'b', 'c']) await (await started.app.createSession({ sessionId }, caller)).close();

  const binder = createSessionBinder(started.app, { maxSessions });
  return { ...started, binder, binding: await binder.bind('a', { caller }) };
}

const openedElsewhere = ({ store }) => startApp(() => 'Hello', { store }).app.session({ sessionId: 'b' });

const CAUSES = {
  unknown_session: ({ app }) => app.deleteSession('b'),
  unreadable: ({ store }) => {
    store.open = async () => ({ status: 'corrupt', location: 'line 2', problem: 'bad checksum' });
  },
  has_writer: openedElsewhere,
  in_progress: ({ store, binding }) => {
    const { open } = store;
    store.open = async () => {
      await new Promise(setImmediate);
      store.open = open;
      return { status: 'missing' };
    };
    binding.switchSession('c').catch((error) => expect(error.details.refusal).toBe('unknown_session'));
  },
  limit: async ({ binder }) => [await binder.bind('a'), await binder.bind('c')],
  failed: ({ store }) => {
    store.open = () => Promise.reject(new Error('The disk is gone.'));
  },
};

it.each(SESSION_CHANGE_REFUSAL_CODES.filter((code) => code !== 'stopping'))(
  'refuses a switch with %s, and stays as it was',
  async (code) => {
    const scene = await startBinding({ maxSessions: 2 });
    const { binding } = scene;
    const { session } = binding;
    const heard = [];
    binding.on('agent_message', ({ text }) => heard.push(text));
    binding.onSwitch(() => heard.push('switched'));

    await CAUSES[code](scene);
    const error = await binding.switchSession('b').catch((thrown) => thrown);
    expect(SESSION_CHANGE_REFUSAL_CODES.filter((known) => isSessionChangeRefusal(error, known))).toEqual([code]);

    await session.send('Hi');
    expect(binding.session).toBe(session);
    expect(heard).toEqual(['Hello']);
  },
);

it('refuses with stopping once the binder or the host closes, and keeps no lock from a switch under way', async () => {
  const scene = await startBinding();
  const stopping = { details: { refusal: 'stopping' } };

  const refused = expect(scene.binding.switchSession('b')).rejects.toMatchObject(stopping);
  await scene.binder.close();
  await refused;
  await expect(scene.binder.bind('a')).rejects.toMatchObject(stopping);
  await openedElsewhere(scene);

  await scene.app.close();
  await expect(createSessionBinder(scene.app).bind('a')).rejects.toMatchObject(stopping);
});

it('moves its listeners with a switch, shows the prompts there, and lets the session it left go on', async () => {
  const { app, binding } = await startBinding({ script: [calls('pay'), 'From a', 'From b'], maxSessions: 1 });
  const [a, b] = [await app.session({ sessionId: 'a' }), await app.session({ sessionId: 'b' })];
  const turn = await b.submit('Pay');
  const { promptId } = await nextPrompt(b);

  const heard = [];
  binding.onSwitch((session) => heard.push(session.getSessionId()));
  binding.onPrompt(({ toolName }) => heard.push(toolName));
  binding.on('agent_message', ({ text }) => heard.push(text));

  await binding.switchSession('b');
  await a.send('Hi');
  await binding.session.resolvePermission(promptId, 'allow');
  await turn.completed;

  expect(heard).toEqual(['b', 'pay', 'From b']);
});

it('observes a session that has another writer, and keeps that mode', async () => {
  const scene = await startBinding();
  await (await openedElsewhere(scene)).send('Hi');

  expect((await scene.binding.switchSession('b', { mode: 'observe' })).getMessages()).toHaveLength(2);
  await expect((await scene.binding.switchSession('c')).send('Hi')).rejects.toMatchObject({ code: 'forbidden' });
});

it("switches as its caller, to whom another's session is unknown", async () => {
  const { app, binding } = await startBinding({ caller: { principal: 'guest', access: 'drive' } });
  await app.session({ sessionId: 'private' });

  for (const id of ['private', '../a'])
    await expect(binding.switchSession(id)).rejects.toMatchObject({ details: { refusal: 'unknown_session' } });
});
