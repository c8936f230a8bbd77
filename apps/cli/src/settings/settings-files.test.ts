import { chmodSync, existsSync, lstatSync, readFileSync, renameSync, statSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { DEMO, expectRefusal } from '../cli.fixture.js';
import { configured } from './settings.fixture.js';
import { readSettingsFile } from './settings-file.js';

const TEXT = `// Mine
{
  "model": "a/one", // for now
  /* Café */
  "providers": {
    "a": { "type": "openai", "apiKey": "\${A_KEY}" },
  },
}
`;

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const FORMS = {
  'UTF-8': (text) => Buffer.from(text),
  'a BOM and CRLF': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  'UTF-16LE': utf16,
  'UTF-16BE': (text) => utf16(text).swap16(),
};

it.each(Object.entries(FORMS))('reads a file with %s, and changes only the key that is set', async (_name, encode) => {
  const { holdfast, userFile } = configured({ user: encode(TEXT) });
  const options = { env: { A_KEY: 'sk-secret' } };
  expect(readSettingsFile(userFile).values).toMatchObject({ model: 'a/one', providers: { a: { type: 'openai' } } });

  await holdfast(['settings', 'set', 'model', 'a/two'], options);
  expect(readFileSync(userFile)).toEqual(encode(TEXT.replace('a/one', 'a/two')));

  await holdfast(['settings', 'set', 'limits.maxTicks', '7'], options);
  const added = '{\n  "limits": {\n    "maxTicks": 7\n  },\n  "model": "a/two"';
  expect(readFileSync(userFile)).toEqual(encode(TEXT.replace('{\n  "model": "a/one"', added)));
});

it.each([
  ['{\n"model": "a/b"\n"models": []}', /settings\.json:3: this is not valid JSON \(comma expected\)/],
  ['{\n"permissions": {\n"denny": []}}', /settings\.json:3: permissions\.denny: there is no such setting/],
  ['{"permissions": {"deny": [\n"bash",\n"bash(rm"]}}', /settings\.json:3: permissions\.deny\.1: .* is not a rule/],
  ['{"permissions": {"allow": [\n"Bash(rm*)"]}}', /settings\.json:2: permissions\.allow\.0: there is no tool "Bash"/],
  ['{"permissions": {"allow": [\n"mcp__db"]}}', /settings\.json:2: .* can match nothing/],
  ['{"permissions": {"deny": [\n"mcp__db__query(drop*)"]}}', /settings\.json:2: .* can match nothing/],
  ['{"permissions": {"deny": ["bash"],\n"deny": []}}', /settings\.json:2: "deny" is given twice/],
  ['{"permissions": {"deny": [\n"bash(git\u00A0push*)"]}}', /settings\.json:2: .* no-break space/],
  ['{"mcpServers": {\n"db": {}}}', /settings\.json:2: mcpServers\.db: needs either/],
  ['{"providers": {\n"mine": {}}}', /settings\.json:2: providers\.mine: needs a "type"/],
  ['{"extensions": [\n"./gone.mjs"]}', /settings\.json:2: extensions\.0: \.\/gone\.mjs did not load/],
  [Buffer.from('{\n// Café\n}', 'latin1'), /settings\.json:2: this line is not UTF-8/],
  [utf16('{"permissions": {"deny": [\n"read(\uD83D*)"]}}'), /settings\.json:2: this line is not UTF-8 or UTF-16/],
  [Buffer.from('{}', 'utf16le'), /settings\.json:1: .* UTF-16 with a byte order mark/],
])('refuses to run with %j, and names the line', async (user, message) => {
  const { holdfast, store } = configured({ user });

  expectRefusal(await holdfast(['run', ...DEMO, 'help']), 2, message);
  expect((await store.list()).sessions).toEqual([]);
});

it.each(Object.entries(FORMS))('reads a replacement character that a file with %s really has', (_name, encode) => {
  const { userFile } = configured({ user: encode('{"permissions": {"deny": ["read(\uFFFD)"]}}') });
  expect(readSettingsFile(userFile).values.permissions.deny).toEqual(['read(\uFFFD)']);
});

it('saves nothing that is invalid, and keeps a link and a mode', async () => {
  const { holdfast, userFile } = configured();
  expectRefusal(await holdfast(['settings', 'set', 'modle', 'a/b']), 2, /Nothing was saved.*modle/);
  expect(existsSync(userFile)).toBe(false);

  await holdfast(['settings', 'set', 'providers.openai.apiKey', 'sk-secret']);
  expect(statSync(userFile).mode & 0o777).toBe(0o600);

  chmodSync(userFile, 0o640);
  renameSync(userFile, `${userFile}.real`);
  symlinkSync(`${userFile}.real`, userFile);
  await holdfast(['settings', 'set', 'modelOverrides."openai/gpt-4.1".contextWindow', '9000']);

  expect(lstatSync(userFile).isSymbolicLink()).toBe(true);
  expect(statSync(userFile).mode & 0o777).toBe(0o640);
  expect(JSON.parse((await holdfast(['settings', 'get'])).stdout)).toMatchObject({
    providers: { openai: { apiKey: '(hidden)' } },
    modelOverrides: { 'openai/gpt-4.1': { contextWindow: 9000 } },
  });
});

it('has a published schema that equals the output of "holdfast settings schema"', async () => {
  const published = readFileSync(new URL('../../settings.schema.json', import.meta.url), 'utf8');
  const { stdout } = await configured().holdfast(['settings', 'schema']);

  expect(JSON.parse(published)).toEqual(JSON.parse(stdout));
});
