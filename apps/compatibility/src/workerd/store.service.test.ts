import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { build } from 'esbuild';
import { Miniflare } from 'miniflare';
import { afterAll, describe, expect, it } from 'vitest';

// For this platform, an import of one of Node's modules fails the build.
const { outputFiles } = await build({
  entryPoints: [join(import.meta.dirname, 'worker.fixture.mjs')],
  conditions: ['@holdfast/source'],
  platform: 'neutral',
  bundle: true,
  write: false,
});

const folder = mkdtempSync(join(tmpdir(), 'holdfast-workerd-'));

const start = () =>
  new Miniflare({
    modules: [{ type: 'ESModule', path: 'worker.mjs', contents: outputFiles[0].text }],
    compatibilityDate: '2026-04-01',
    durableObjects: { SESSIONS: { className: 'Sessions', useSQLite: true } },
    durableObjectsPersist: folder,
    cf: false,
    telemetry: { enabled: false },
  });

let runtime = start();

async function ask(object, action, argument?) {
  const body = JSON.stringify({ action, argument });
  return (await runtime.dispatchFetch(`http://localhost/${object}`, { method: 'POST', body })).json();
}

afterAll(async () => {
  await runtime.dispose();
  rmSync(folder, { recursive: true });
});

describe('the store suite in a Durable Object', () => {
  for (const [index, { name }] of storeConformanceCases(expect.unreachable).entries()) {
    it(name, async () => expect(await ask(index, 'conform', name)).toBe('passed'));
  }
});

it('gives back values that are larger than a row may be', async () => {
  expect(await ask('large', 'storeLargeValues')).toEqual({ commit: true, snapshot: true, blob: true, found: ['a'] });
});

it('starts afresh after deleteAll, and lets no earlier writer into a new session', async () => {
  expect(await ask('emptied', 'emptyAndGoOn')).toEqual({
    sessions: [],
    refusal: 'session_locked',
    found: [],
    status: 'locked',
  });
});

it('keeps a second store out, frees the session when the object has ended, and erases from the tables', async () => {
  expect(await ask('held', 'createAndHold')).toEqual({
    status: 'locked',
    reason: 'writer',
    holder: 'this Durable Object',
  });

  await runtime.dispose();
  runtime = start();

  expect(await ask('held', 'openAndErase')).toEqual({
    before: ['holdfast_commits', 'holdfast_words_content', 'holdfast_words_data'],
    isComplete: true,
    after: [],
    found: ['a'],
  });
});
