import { backgroundWork, createApp } from '@holdfast/framework';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { createScriptedModel } from '@holdfast/interface/session/testing';
import { defineTool } from '@holdfast/interface/tool';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { expectRefusal, scratch } from '../cli.fixture.js';

const agent = (depth) => ({ name: 'clerk', taskId: 't', depth });

const FAMILY = {
  a: {},
  agent: { parentSessionId: 'a', agent: agent(1) },
  deeper: { parentSessionId: 'agent', agent: agent(2) },
  child: { parentSessionId: 'a' },
  foreign: { parentSessionId: 'a', agent: agent(1), owner: 'another' },
};

async function family() {
  const { holdfast, store } = scratch();

  for (const [sessionId, rest] of Object.entries(FAMILY)) {
    const header = { formatVersion: FORMAT_VERSION, sessionId, createdAt: 1, owner: '@app', metadata: {}, ...rest };
    await (await store.create(header)).close();
  }

  const left = async () => (await store.list()).sessions.map(({ sessionId }) => sessionId).sort();
  return { store, left, remove: (...flags) => holdfast(['sessions', 'delete', 'a', ...flags]) };
}

it("deletes a session's subagents with it, and no other child", async () => {
  const { remove, left } = await family();
  const { stdout } = await remove('--output', 'json');

  expect(JSON.parse(stdout)).toEqual({ sessionId: 'a', deleted: true });
  expect(await left()).toEqual(['child', 'foreign']);
});

it.each(['a', 'agent', 'deeper'])('deletes nothing while %s is in use', async (sessionId) => {
  const { remove, left, store } = await family();
  const { writer } = await store.open(sessionId);

  expectRefusal(await remove().finally(() => writer.close()), 1, `"${sessionId}" is open`);
  expect(await left()).toEqual(Object.keys(FAMILY).sort());
});

it('leaves the subagents of a session that has been handed off, which have yet to follow it', async () => {
  const { remove, left, store } = await family();
  await (await store.open('a')).writer.handOff('move');

  expect(await remove()).toMatchObject({ code: 0, stdout: 'Deleted session "a".\n' });
  expect(await left()).toEqual(['agent', 'child', 'deeper', 'foreign']);
});

it('tells the parent of a waiting subagent, whose turn goes on in an app that has its model', async () => {
  const { holdfast, store, stateOf } = scratch();
  const extensions = [backgroundWork({ agents: [{ name: 'clerk', description: 'Files', instructions: 'File.' }] })];
  const tools = [
    defineTool({ name: 'file', description: 'Files', input: z.object({}), effect: 'execute', run: () => '' }),
  ];
  const appWith = (...steps) => createApp({ store, extensions, tools, model: createScriptedModel(steps) });

  const first = appWith(
    { calls: [{ toolName: 'agent', input: { agent: 'clerk', task: 'File it' } }] },
    { calls: [{ toolName: 'file', input: {} }] },
  );
  const session = await first.session({ sessionId: 'a' });
  const asked = new Promise((resolve) => session.on('permission_request', resolve));
  await session.submit('Go', { turnId: 't' });
  await asked;
  await first.close();

  const { setup } = (await stateOf('a')).ledger;
  const [subagent] = (await store.list({ parentSessionId: 'a' })).sessions;
  expect(await holdfast(['sessions', 'delete', subagent.sessionId])).toMatchObject({ code: 0, stderr: '' });
  expect((await stateOf('a')).ledger).toMatchObject({ prompts: [], turn: { turnId: 't' }, setup });

  await using second = appWith('The clerk has gone.');
  expect(await second.recover()).toEqual(['a']);
  const turn = await (await second.session({ sessionId: 'a' })).getTurn('t');
  expect((await turn.completed).response).toBe('The clerk has gone.');
});
