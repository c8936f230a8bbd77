import { z } from 'zod';
import type { ISample } from '../probes/job.js';
import { withScratch } from './folders.js';
import { inCheckout } from './places.js';
import { runIsolated } from './processes.js';

function timeNode(args: readonly string[]): Promise<{ time: number; output: string }> {
  return withScratch(async (home) => {
    const startedAt = performance.now();
    const output = await runIsolated(args, home);
    return { time: performance.now() - startedAt, output };
  });
}

/** Times the command from spawn to exit, beside a Node that does nothing. */
export async function sampleStartUp(): Promise<ISample> {
  const command = inCheckout('apps/cli/dist/holdfast.js');
  const node = await timeNode(['--eval', '0']);
  const version = await timeNode([command, '--version']);
  const run = await timeNode([command, 'run', '--model', 'demo', '--output', 'json', 'help']);

  const { status } = z.object({ status: z.string() }).parse(JSON.parse(run.output));
  return {
    figures: { node: node.time, version: version.time, run: run.time },
    work: { versionsPrinted: version.output.match(/\d+\.\d+\.\d+/g)?.length ?? 0, status },
  };
}
