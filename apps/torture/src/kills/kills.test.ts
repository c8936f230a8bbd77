import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { NodeSessionStore } from '@holdfast/store-file';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Dice } from '../workload/dice.js';
import { Tally } from '../workload/tally.js';
import { createFileSite } from './file-site.js';
import { Shopkeeper } from './shopkeeper.js';
import { collectProblems } from './site.js';

const PROGRAM = fileURLToPath(new URL('../../dist/torture.js', import.meta.url));

it('keeps every guarantee through a few real kills', { timeout: 300_000 }, async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [PROGRAM, 'kills', '--count', '6']);

  expect(stdout).toContain('6 kills, and every check passed.');
  expect(stdout).toMatch(/[1-9]\d* +kills after which there was an unfinished turn/);
});

describe('the checks after a kill', () => {
  async function workedStore() {
    const root = mkdtempSync(join(tmpdir(), 'holdfast-kills-test-'));
    onTestFinished(() => rmSync(root, { recursive: true }));

    const site = createFileSite(root, new Tally());
    const { folder } = site.place;
    const facts = [];
    const shopkeeper = new Shopkeeper(new NodeSessionStore(folder), new Dice(1), (fact) => facts.push(fact));

    const hasAll = () =>
      facts.some((fact) => fact.toolName === 'pay') &&
      facts.some((fact) => fact.fileHashes?.length && fact.sessionId.startsWith('lasting'));
    while (!hasAll()) await shopkeeper.work(1);
    await shopkeeper.app.close();

    const log = join(folder, 'sessions', 'lasting-1', 'log.jsonl');
    const inspect = () => collectProblems(site.checkAfterKill(facts));
    return { folder, facts, inspect, editLog: (edit) => writeFileSync(log, edit(readFileSync(log, 'utf8'))) };
  }

  const FAULTS = {
    'Not in the store': ({ editLog }) => editLog((text) => text.replace(/.*\n$/, '')),
    'does not verify': ({ editLog }) => editLog((text) => text.replace('Thank you', 'Thank me!')),
    'Ran twice': ({ facts }) => facts.push(facts.find((fact) => fact.toolName === 'pay')),
    'Ran without approval': ({ facts }) => facts.push({ type: 'ran', toolName: 'pay', turnId: 'a', callId: 'b' }),
    'is missing': ({ folder }) => rmSync(join(folder, 'blobs'), { recursive: true }),
    'is open in': async ({ folder }) => {
      const { writer } = await new NodeSessionStore(folder).open('lasting-1');
      onTestFinished(() => writer.close());
    },
  };

  it.each(Object.keys(FAULTS))('can fail with "%s"', async (problem) => {
    const store = await workedStore();
    expect(await store.inspect()).toEqual([]);

    await FAULTS[problem](store);
    expect((await store.inspect()).join('\n')).toContain(problem);
  });
});
