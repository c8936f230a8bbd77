import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { wholeNumber } from '../workload/arguments.js';
import { TARGET_NAMES, type TTargetName } from './protocol.js';
import { type IVerdict, Supervisor } from './supervisor.js';

const PATIENCE = { busyMs: 10_000, idleMs: 20_000 };

interface IFuzzOptions {
  runs: number;
  seed: number;
  target?: TTargetName[];
}

/** Keeps a failure's input, and prints how to run it again. What the product said may hold control characters. */
function report(root: string, target: TTargetName, seed: number, { input = '', failures }: IVerdict): void {
  const path = join(root, `${target}-${seed}`);
  writeFileSync(path, input);

  const problem = String(failures[0])
    .slice(0, 1200)
    .replace(/[^\P{Cc}\n]/gu, '\ufffd');
  console.log(`\nFailed: --target ${target} --seed ${seed} --runs 1\nThe input is in ${path}.\n${problem}\n`);
}

/** Runs one target's trials, and prints its row. */
async function fuzz(supervisor: Supervisor, root: string, target: TTargetName, options: IFuzzOptions): Promise<void> {
  const folder = join(root, 'trial');
  const counts = { past: 0, failed: 0 };
  let pastMeans: string | undefined;

  for (let seed = options.seed; seed < options.seed + options.runs; seed++) {
    mkdirSync(folder);
    const verdict = await supervisor.run({ target, seed, folder });
    rmSync(folder, { recursive: true });

    pastMeans ??= verdict.pastMeans;
    if (verdict.isPast) counts.past++;
    if (verdict.failures.length === 0) continue;

    counts.failed++;
    report(root, target, seed, verdict);
  }

  const share = `${Math.round((100 * counts.past) / options.runs)}%`.padStart(4);
  console.log(`${target.padEnd(16)}${counts.failed} failed, ${share} past the first check (${pastMeans})`);
}

async function run(options: IFuzzOptions): Promise<void> {
  const { runs, target: targets = TARGET_NAMES } = options;
  const root = mkdtempSync(join(tmpdir(), 'holdfast-fuzz-'));
  const supervisor = new Supervisor(new URL('./fuzz-worker.js', import.meta.url), PATIENCE);

  for (const target of targets) await fuzz(supervisor, root, target, options);
  await supervisor.close();

  const failures = readdirSync(root).length;
  console.log(`\n${runs * targets.length} inputs, ${failures} failed.`);
  if (failures > 0) process.exitCode = 1;
  else rmSync(root, { recursive: true });
}

/** The `fuzz` command. */
export function fuzzCommand(): Command {
  return new Command('fuzz')
    .description('Gives the parsers changed and arbitrary input. Each must give a result or a coded error.')
    .option('--runs <number>', 'inputs for each target', wholeNumber, 1000)
    .option('--seed <number>', 'the seed of the first input; each next one has one more', wholeNumber, 1)
    .addOption(new Option('--target <names...>', 'only these').choices(TARGET_NAMES))
    .action(run);
}
