import { tmpdir } from 'node:os';
import { createError } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { expect, test } from 'vitest';
import { connectEditor, scene } from './editor.fixture.js';

const SERVER = { name: 'files', command: 'files-server', args: [], env: [{ name: 'KEY', value: 'secret' }] };

test('sessions are listed by folder, replayed by load but not by resume, and deleted', async () => {
  const { app, cwd } = scene(['Hello']);
  const editor = await connectEditor(app);
  const sessionId = await editor.create(`${cwd}/`);
  await editor.create(tmpdir());
  await editor.prompt(sessionId, 'Hi');
  await editor.request('session/close', { sessionId });

  expect((await editor.request('session/list', { cwd })).sessions).toMatchObject([{ sessionId, cwd, title: 'Hi' }]);
  await expect(editor.prompt(sessionId, 'Hi')).rejects.toMatchObject({ code: -32002 });

  editor.updates.length = 0;
  await editor.request('session/resume', { sessionId, cwd });
  expect(editor.said()).toBe('');
  await editor.load(sessionId, cwd);
  expect([editor.said('user_message_chunk'), editor.said()]).toEqual(['Hi', 'Hello']);

  await editor.request('session/delete', { sessionId });
  expect((await editor.request('session/list', { cwd })).sessions).toEqual([]);
});

/** Each turn's reply repeats its input, and each summary is new. */
async function compactedScene() {
  let count = 0;
  const extensions = [{ name: 'summaries', hooks: { beforeCompact: () => ({ summary: `Summary ${++count}` }) } }];
  const { app, cwd } = scene(({ messages }) => `${messages.at(-1).content.at(-1).text}!`, { extensions });
  const session = await app.session({ cwd });

  for (const input of ['A', 'B', 'C']) {
    await session.send(input, { turnId: input });
    if (input !== 'C') await session.compact({ targetTokens: 1 });
  }

  async function loaded(sessionId = session.getSessionId(), host = app) {
    const editor = await connectEditor(host);
    await editor.load(sessionId, cwd);
    return editor;
  }
  return { app, session, loaded };
}

test('load replays the messages that compactions took out, on the branch that the session is on', async () => {
  const { session, loaded } = await compactedScene();
  const shown = async () => (await loaded()).updates.flatMap(({ content }) => content?.text ?? []).join(' ');

  expect(session.getState().summary).toBe('Summary 2');
  expect(await shown()).toBe('A A! B B! C C!');

  await session.rewind('B');
  await session.send('D');
  await session.compact({ targetTokens: 1 });
  expect(await shown()).toBe('A A! D D!');

  await session.clearHistory();
  await session.send('E');
  await session.compact({ targetTokens: 1 });
  expect(await shown()).toBe('E E!');
});

test("load shows the summary that a fork began with, since the messages are in its parent's log", async () => {
  const { session, loaded } = await compactedScene();
  const editor = await loaded((await session.fork()).getSessionId());

  expect(editor.said()).toMatch(/Summary 2.*C!$/s);
  expect(editor.said()).not.toContain('A!');
});

test('load falls back on the summary, and says why, when the older log is damaged', async () => {
  const { app, session, loaded } = await compactedScene();

  async function openSession(...args) {
    const link = await app.openSession(...args);
    const call = link.call.bind(link);
    link.call = (name, given, options) =>
      name === 'readHistory' && given.limit > 50
        ? Promise.reject(createError('session_corrupt', 'Line 3 is damaged.'))
        : call(name, given, options);
    return link;
  }

  const editor = await loaded(session.getSessionId(), { openSession });
  await editor.until('Line 3 is damaged');
  expect(editor.said()).toMatch(/Summary 2.*C!.*Earlier messages cannot be shown/s);
});

test('a line past the given limit is refused, and the connection goes on', async () => {
  const { app, cwd } = scene([]);
  const editor = await connectEditor(app, { limits: { messageBytes: 1000 } });

  editor.input.write(`${'x'.repeat(1001)}\n`);
  await editor.until('at most 1000 bytes');
  expect(await editor.create(cwd)).toMatch(/\w/);
});

test('closing a session cancels its prompt', async () => {
  const { app, cwd } = scene([{ text: 'Part', hang: true }]);
  const editor = await connectEditor(app);
  const sessionId = await editor.create(cwd);
  const response = editor.prompt(sessionId, 'Go');
  await editor.until('Part');

  await editor.request('session/close', { sessionId });
  expect(await response).toEqual({ stopReason: 'cancelled' });
});

test("the mode, model and thinking level can be set, and another client's changes and turns are shown", async () => {
  const other = createScriptedModel(['From other'], { id: 'other', canThink: true });
  const { app, cwd } = scene([], { models: [other] });
  const editor = await connectEditor(app);
  const sessionId = await editor.create(cwd);
  const set = (configId, value) => editor.request('session/set_config_option', { sessionId, configId, value });

  await set('mode', 'acceptEdits');
  await set('model', 'other');
  const { configOptions } = await set('thought_level', 'high');
  expect(configOptions.map(({ currentValue }) => currentValue)).toEqual(['acceptEdits', 'other', 'high']);
  await expect(set('mode', 'wild')).rejects.toMatchObject({ code: -32602 });
  await expect(set('colour', 'red')).rejects.toMatchObject({ code: -32602 });

  const session = await app.session({ sessionId });
  await session.rename('Renamed');
  await session.send('Elsewhere');
  await editor.until('From other');
  expect(editor.of('session_info_update')).toMatchObject([{ title: 'Renamed' }]);
  expect(editor.said('user_message_chunk')).toBe('Elsewhere');
});

test("the failure of another client's turn is a message, also in an editor that has notices", async () => {
  const { app, cwd } = scene([new Error('No credit')]);
  const editor = await connectEditor(app, { capabilities: { session: { notices: {} } } });
  const session = await app.session({ sessionId: await editor.create(cwd) });

  await expect(session.send('Elsewhere')).rejects.toThrow('No credit');
  await editor.until('No credit');
  expect(editor.said()).toContain('No credit');
  expect(editor.of('notice')).toEqual([]);
});

test("the editor's MCP servers go to hostFor, or else the user is told that they are left out", async () => {
  const { app, cwd } = scene([]);
  const requests = [];
  const editor = await connectEditor(app, { hostFor: (request) => requests.push(request) && app });
  const { sessionId } = await editor.request('session/new', { cwd, mcpServers: [SERVER] });
  expect(requests).toEqual([{ sessionId, cwd, mcpServers: [SERVER] }]);

  const plain = await connectEditor(app);
  await plain.request('session/new', { cwd, mcpServers: [SERVER] });
  await plain.until("does not use the editor's MCP servers");
  expect([editor, plain].map(({ hello }) => hello.agentCapabilities.mcpCapabilities.http)).toEqual([true, false]);
});

test("a caller does not reach another principal's session, also through hostFor", async () => {
  const { app, cwd } = scene([]);
  const as = (principal) => connectEditor(app, { caller: { principal, access: 'admin' }, hostFor: () => app });
  const [first, second] = [await as('first'), await as('second')];
  const sessionId = await first.create(cwd);

  await expect(second.load(sessionId, cwd)).rejects.toMatchObject({ code: -32002 });
  expect((await first.request('session/list', {})).sessions).toHaveLength(1);
});

test('bad input is refused with a reason, and the connection goes on', async () => {
  const { app, cwd } = scene(['Fine']);
  const owner = await connectEditor(app);
  const sessionId = await owner.create(cwd);
  const editor = await connectEditor(app);

  await expect(editor.create('here')).rejects.toThrow('relative');
  await expect(editor.create(`${cwd}/missing`)).rejects.toThrow('Choose one that exists');
  await expect(editor.load('missing', cwd)).rejects.toMatchObject({ code: -32002 });
  await expect(editor.load(sessionId, tmpdir())).rejects.toThrow(`works in ${cwd}`);
  await expect(owner.prompt(sessionId, ' ')).rejects.toMatchObject({ code: -32602 });

  owner.input.write('{"torn\n');
  await owner.until('-32700');
  expect(await owner.prompt(sessionId, 'Hi')).toEqual({ stopReason: 'end_turn' });
});
