import { expect, it } from 'vitest';
import { openWorkspace, STORAGE_FORMS } from '../session.fixture.js';

const agent = (fields, body = 'Check the café.') => `---\ndescription: Checks\n${fields}\n---\n${body}\n`;

/** The first request of an agent that is started from this file. */
async function requestOf(content) {
  const { session, model } = await openWorkspace({ files: { '.holdfast/agents/checker.md': content } });
  await session.startBackgroundTask({ kind: 'agent', agent: 'checker', input: 'Go' });
  return model.waitForRequest();
}

it("finds the user's agents and the project's, which take their place", async () => {
  const { session, warnings } = await openWorkspace({
    userFiles: { '.holdfast/agents/one.md': agent(''), '.claude/agents/file.md': agent('name: Two') },
    files: { '.claude/agents/One.MD': '---\ndescription: Use when: asked\n---\n', '.claude/agents/notes.txt': '' },
  });

  expect(session.listAgents()).toEqual([
    { name: 'two', description: 'Checks' },
    { name: 'one', description: 'Use when: asked' },
  ]);
  expect(await warnings()).toEqual([]);
});

it.each(['tools: Read, Grep\nmodel: sonnet', 'tools: ["read", grep]', 'tools:\n  - read\n  - grep'])(
  'gives an agent only the tools in %j',
  async (fields) => {
    expect((await requestOf(agent(fields))).tools.map(({ name }) => name)).toEqual(['grep', 'read']);
  },
);

it.each(Object.keys(STORAGE_FORMS))('reads its instructions from %s', async (form) => {
  expect((await requestOf(STORAGE_FORMS[form](agent('')))).instructions).toMatch(/\n\nCheck the café\.$/);
});

it.each([
  ['Only text', 'it has no description'],
  [agent('tools: Bash(git:*)'), '"Bash(git:*)" is not a tool\'s name'],
  [agent('disallowedTools: Bash'), 'disallowedTools is not read'],
  [agent('permissionMode: careful'), '"careful" is not a permissionMode'],
])('skips %j with a warning, and loads the rest', async (content, problem) => {
  const files = { '.holdfast/agents/bad.md': content, '.holdfast/agents/good.md': agent('') };
  const { session, warnings } = await openWorkspace({ files });

  expect(session.listAgents().map(({ name }) => name)).toEqual(['good']);
  expect(await warnings()).toEqual([expect.stringContaining(problem)]);
});
