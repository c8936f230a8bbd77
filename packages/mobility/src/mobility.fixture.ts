import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, MemorySessionStore } from '@holdfast/framework';
import { entriesOf, messageAddedBy, restoreSession } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { onTestFinished } from 'vitest';
import { exportSession, importSession } from './index.js';

export const PICTURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 255]);

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'holdfast-mobility-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function startApp(options) {
  const app = createApp(options);
  onTestFinished(() => app.close());
  return app;
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export const exported = async (store, format?) => (await collect(exportSession(store, 'a', format))).join('');

export const stateIn = async (store) => (await restoreSession(store, (await store.load('a')).record)).state;

/** Imports text or bytes as session `a`, in chunks that split lines and characters. */
export async function imported(content, store = new MemorySessionStore()) {
  const bytes = Buffer.from(content);
  const size = bytes.length > 20_000 ? 4099 : 7;
  const source = function* () {
    for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
  };

  const report = await importSession(store, source, { sessionId: 'a' });
  const entries = (await collect(store.readCommits('a'))).flatMap((commit) => entriesOf('a', commit));
  const history = entries.flatMap((entry) => messageAddedBy(entry) ?? []);
  const skipped = Object.fromEntries(report.skipped.map(({ what, count }) => [what, count]));
  return { store, report, history, skipped, state: await stateIn(store) };
}

export const outline = (messages) => messages.map((message) => `${message.status ?? message.role}: ${textOf(message)}`);
