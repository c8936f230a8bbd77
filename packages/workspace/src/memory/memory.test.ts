import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemorySessionStore } from '@holdfast/framework';
import { describe, expect, it } from 'vitest';
import { openWorkspace, STORAGE_FORMS } from '../session.fixture.js';

const note = { name: 'tests', content: '# How to test\nRun make check.\n' };

describe('memory', () => {
  it('saves, recalls and forgets, with an event for each', async () => {
    const { home, call, entries } = await openWorkspace();

    const { prompt } = await call('memory_save', { ...note, scope: 'user' }, 'allow');
    expect(prompt.preview.text).toContain('+Run make check.');
    expect(readFileSync(join(home, 'memory/tests.md'), 'utf8')).toBe(note.content);

    expect((await call('memory_recall', {})).text).toBe('- tests (user): How to test');
    expect((await call('memory_recall', { query: 'CHECK make' })).text).toContain('Run make check.');

    await call('memory_forget', { name: 'tests', scope: 'user' }, 'allow');
    expect((await call('memory_recall', { name: 'tests' })).text).toBe('[No notes found]');
    expect((await entries('memory_event')).map(({ action }) => action)).toEqual(['save', 'recall', 'forget']);
  });

  it('asks even where edits are accepted, unless a rule allows it', async () => {
    const { decide } = await openWorkspace({
      permissionMode: 'acceptEdits',
      permissions: { allow: ['memory_save(project/*)'] },
    });

    expect(await decide('memory_save', { ...note, scope: 'user' })).toBe('ask');
    expect(await decide('memory_save', note)).toBe('allow');
    expect(await decide('memory_forget', { name: 'tests' })).toBe('ask');
  });

  it('tells later sessions of that project, and never changes the instructions of the one that saved', async () => {
    const appOptions = { store: new MemorySessionStore() };
    const first = await openWorkspace({ sessionId: 'one', appOptions });
    const { cwd, user } = first;
    const { instructions } = await first.requestFor();

    await first.call('memory_save', note, 'allow');
    await first.app.close();

    const instructionsOf = async (options) =>
      (await (await openWorkspace({ user, ...options })).requestFor()).instructions;
    expect(await instructionsOf({ cwd, sessionId: 'one', appOptions })).toBe(instructions);
    expect(await instructionsOf({ cwd })).toContain('- tests (project): How to test');
    expect(await instructionsOf({})).not.toContain('How to test');
  });

  it.each(Object.keys(STORAGE_FORMS))("reads the user's own note from %s, and names a broken one", async (form) => {
    const { call } = await openWorkspace({
      userFiles: {
        '.holdfast/memory/My Café.MD': STORAGE_FORMS[form]('\nThé\nvert\n'),
        '.holdfast/memory/bad.md': '\0',
      },
    });

    expect((await call('memory_recall', { name: 'my café' })).text).toMatch(/>\nThé\nvert\n<.*bad.md was not loaded/s);
  });

  it('lists a note by its first line past any front matter', async () => {
    const { call } = await openWorkspace({ userFiles: { '.holdfast/memory/a.md': '---\ntags: x\n---\n# Title' } });
    expect((await call('memory_recall', {})).text).toBe('- a (user): Title');
  });

  it('keeps what the user wrote while the prompt was open', async () => {
    const { home, call } = await openWorkspace({ userFiles: { '.holdfast/memory/tests.md': 'old' } });
    const path = join(home, 'memory/tests.md');

    const { status } = await call('memory_save', { ...note, scope: 'user' }, () => {
      writeFileSync(path, 'mine');
      return 'allow';
    });
    expect([status, readFileSync(path, 'utf8')]).toEqual(['error', 'mine']);
  });

  it.each(['../AGENTS', 'a/b', '.hidden', '', 'a\nb'])('refuses the name %j', async (name) => {
    const { call } = await openWorkspace();
    expect((await call('memory_save', { ...note, name }, 'allow')).text).toContain('must be a plain name');
  });
});
