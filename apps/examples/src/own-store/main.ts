// A store of your own, checked by the suite that Holdfast's stores pass. Any test runner will do.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { createApp } from '@holdfast/framework';
import { createScriptedModel, storeConformanceCases } from '@holdfast/interface/session/testing';
import { createJsonStore } from './json-store.js';

const root = mkdtempSync(join(tmpdir(), 'holdfast-example-'));
const newFolder = (): string => mkdtempSync(join(root, 'store-'));
after(() => rmSync(root, { recursive: true }));

// Each case gets an empty store.
for (const { name, run } of storeConformanceCases(() => createJsonStore(newFolder()))) test(name, run);

// The suite cannot restart or damage a store, so those tests are yours.
async function converse(folder: string): Promise<number> {
  await using app = createApp({ model: createScriptedModel(['Hello.']), store: createJsonStore(folder) });
  const session = await app.session({ sessionId: 'ticket-42' });

  await session.send('Hi');
  return session.getMessages().length;
}

test('a conversation goes on after a restart', async () => {
  const folder = newFolder();

  assert.equal(await converse(folder), 2);
  assert.equal(await converse(folder), 4);
});

test('damage is reported', async () => {
  const folder = newFolder();
  await converse(folder);

  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), '{"header":');
  await assert.rejects(converse(folder), { code: 'session_corrupt' });
});
