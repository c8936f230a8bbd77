import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { openSession, STORAGE_FORMS } from '../session.fixture.js';

const read = async (content, options = {}) =>
  (await openSession({ files: { file: content } })).call('read', { path: 'file', ...options });

describe('reading text', () => {
  it.each(Object.entries(STORAGE_FORMS))('numbers the lines of a file in %s', async (_form, store) => {
    const { text } = await read(store('café\n\nend\n'));
    expect(text.replace(/\n\[This file is not UTF-8.*/, '')).toBe('1\tcafé\n2\t\n3\tend');
  });

  it('says that the encoding of a file that is not Unicode is a guess', async () => {
    expect((await read(Buffer.from([0x80, 0x35]))).text).toMatch(/^1\t€5\n.*Windows-1252/);
  });

  it('shows different bytes of such a file as different characters', async () => {
    expect((await read(Buffer.from([0x81, 0x8d]))).text).toMatch(/^1\t\u0081\u008D\n/);
  });

  it('gives a page and says where the next one starts', async () => {
    expect((await read('a\nb\nc\nd', { offset: 2, limit: 2 })).text).toMatch(/^2\tb\n3\tc\n.*offset 4/);
    expect((await read('a\nb\n', { limit: 2 })).text).toBe('1\ta\n2\tb');
  });

  it('loses no line between pages that are cut by their size', async () => {
    const lines = Array.from({ length: 300 }, (_, index) => `${index} ${'é'.repeat(500)}`);
    const { call } = await openSession({ files: { file: lines.join('\r\n') } });
    const pages = [];

    for (let offset = 1; offset; ) {
      const { text } = await call('read', { path: 'file', offset });
      pages.push([...text.matchAll(/^\d+\t(.*)$/gm)].map((match) => match[1]));
      offset = Number(/offset (\d+)/.exec(text)?.[1]);
    }

    expect(pages.length).toBeGreaterThan(1);
    expect(pages.flat()).toEqual(lines);
  });

  it('counts a CRLF once when it falls between two pieces of the file', async () => {
    expect((await read(`${'a'.repeat(65_535)}\r\nb`, { offset: 2 })).text).toBe('2\tb');
  });

  it('cuts a huge line, and reaches the end of a file too large to load', async () => {
    const { text } = await read(`${'€'.repeat(6_000_000)}\nend`);
    expect(text).toBe(`1\t${'€'.repeat(10_000)} [line cut at 10000 characters]\n2\tend`);
  });

  it('tells an empty file from an offset past the end', async () => {
    expect(await read('')).toMatchObject({ status: 'ok', text: '[The file is empty.]' });
    expect(await read('a\n', { offset: 9 })).toMatchObject({ status: 'error', text: expect.stringMatching(/line 1/) });
  });
});

describe('reading what is not text', () => {
  it('gives an image to the model, by its content and whatever its name', async () => {
    const gif = Buffer.from('47494638396101000100000000' + '2c00000000010001000002003b', 'hex');
    const { content } = await read(gif);
    expect(content).toContainEqual(expect.objectContaining({ type: 'file', mediaType: 'image/gif', size: gif.length }));
  });

  it('refuses a binary file and gives its size', async () => {
    expect(await read(Buffer.from([1, 0, 2]))).toMatchObject({
      status: 'error',
      text: expect.stringContaining('file (3 bytes) is binary'),
    });
  });

  it.each([
    ['missing', 'missing does not exist'],
    ['folder/file/below', 'does not exist'],
    ['folder', 'folder is a folder'],
    ['pipe', 'pipe is a device, a pipe or a socket'],
    ['a\0b', 'NUL'],
  ])('explains why %j cannot be read', async (path, reason) => {
    const { call, cwd } = await openSession({ files: { 'folder/file': '' } });
    execFileSync('mkfifo', ['pipe'], { cwd });

    expect(await call('read', { path })).toMatchObject({ status: 'error', text: expect.stringContaining(reason) });
  });
});
