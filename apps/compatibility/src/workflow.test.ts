import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { bundleWorkflowCode, DefaultLogger, Runtime, Worker } from '@temporalio/worker';
import { beforeAll, describe, expect, it } from 'vitest';
import { pathIn, RELEASES, textIn } from './releases.fixture.js';

let workflowBundle;

beforeAll(async () => {
  const logger = new DefaultLogger('ERROR');
  const workflowsPath = createRequire(import.meta.url).resolve('@holdfast/cluster-temporal/workflow');

  Runtime.install({ logger, telemetryOptions: { logging: { filter: 'ERROR' } } });
  workflowBundle = await bundleWorkflowCode({ workflowsPath, logger });
});

const replay = (text) => Worker.runReplayHistory({ workflowBundle }, JSON.parse(text));

describe.each(RELEASES)('the workflows of release %s', (release) => {
  it.each(readdirSync(pathIn(release, 'workflow')))('replay from %s', async (name) => {
    await expect(replay(textIn(release, 'workflow', name))).resolves.toBeUndefined();
  });

  it('would not replay if the workflow took other steps', async () => {
    const other = textIn(release, 'workflow', 'completed.json').replaceAll('"runSession"', '"somethingElse"');
    await expect(replay(other)).rejects.toThrow(/nondeterminism/i);
  });
});
