import { Command } from 'commander';
import { wholeNumber } from '../workload/arguments.js';
import { type ISeedRange, type ISeedReport, nameOf } from './report.js';
import { runSeeds } from './run-seeds.js';

const SHOWN_VIOLATIONS = 3;
const SEEDS_BETWEEN_NOTES = 500;

function printFailure({ seed, violations }: ISeedReport): void {
  console.log(`Seed ${seed} failed. Replay it with: npm run torture -- simulate --seed ${seed}`);
  for (const { check, problem } of violations.slice(0, SHOWN_VIOLATIONS)) console.log(`  ${nameOf(check)}: ${problem}`);
}

function printTotals(totals: ReadonlyMap<string, number>): void {
  for (const what of [...totals.keys()].sort()) {
    console.log(`${totals.get(what)?.toLocaleString('en').padStart(11)}  ${what}`);
  }
}

async function simulate(range: ISeedRange): Promise<void> {
  const totals = new Map<string, number>();
  const startedAt = performance.now();
  let runs = 0;
  let failures = 0;

  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());

  for await (const report of runSeeds(range)) {
    if (interrupt.signal.aborted) break;
    if (++runs % SEEDS_BETWEEN_NOTES === 0) console.error(`${runs} of ${range.count} seeds`);

    if (report.trace) console.log(`${report.trace.join('\n')}\nFingerprint: ${report.fingerprint}`);
    for (const [what, count] of Object.entries(report.counts)) totals.set(what, (totals.get(what) ?? 0) + count);
    if (report.violations.length === 0) continue;

    failures++;
    printFailure(report);
  }

  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  printTotals(totals);
  console.log(`Ran seeds ${range.from} to ${range.from + runs - 1} in ${seconds} s, and ${failures} failed.`);
  if (interrupt.signal.aborted) process.exitCode = 130;
  if (failures > 0) process.exitCode = 1;
}

/** `torture simulate`. */
export function simulateCommand(): Command {
  return new Command('simulate')
    .description('Run random operations and faults from seeds, and check the guarantees after each run.')
    .option('--seeds <count>', 'how many seeds to run', wholeNumber, 1000)
    .option('--from <seed>', 'the first of them', wholeNumber, 1)
    .option('--seed <seed>', 'replay only this seed, and print its trace and its logs', wholeNumber)
    .action(({ seeds, from, seed }: { seeds: number; from: number; seed?: number }) =>
      simulate(seed === undefined ? { from, count: seeds } : { from: seed, count: 1, withTrace: true }),
    );
}
