import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@holdfast/interface/session';
import { Command } from 'commander';
import { z } from 'zod';
import { positiveNumber, wholeNumber } from '../workload/arguments.js';
import { Dice } from '../workload/dice.js';
import { inTime } from '../workload/in-time.js';
import { Tally } from '../workload/tally.js';
import { formatFigure, type IReading, measureGrowth, readingSchema } from './samples.js';
import { visit } from './visit.js';

const SAMPLES = 20;
const VISIT_EVERY_MS = 250;

/** On a machine that cannot keep up, clients come more slowly and do not pile up until they time out. */
const MAX_AT_ONCE = 8;

const addressSchema = z.object({ url: z.string(), token: z.string() });

interface ISoakOptions {
  minutes: number;
  seed: number;
  leak?: boolean;
}

async function nextMessage<TMessage>(server: ChildProcess, schema: z.ZodType<TMessage>): Promise<TMessage> {
  const [message] = await inTime(once(server, 'message'), "The server's answer");
  return schema.parse(message);
}

function printRow(cells: readonly (string | number)[]): void {
  console.log(cells.map((cell) => String(cell).padStart(12)).join(''));
}

/** Sends visitors at a fixed rate, and lets the server come to rest for each reading. It gives what went wrong. */
async function soak(server: ChildProcess, { minutes, seed }: ISoakOptions): Promise<string[]> {
  const address = await nextMessage(server, addressSchema);
  const names = readingSchema.keyof().options;

  const dice = new Dice(seed);
  const tally = new Tally();
  const readings: IReading[] = [];
  const problems: string[] = [];
  const start = performance.now();
  let visitors = 0;

  async function sendVisitors(): Promise<void> {
    const end = performance.now() + (minutes * 60_000) / SAMPLES;
    const underWay = new Set<Promise<unknown>>();

    while (performance.now() < end) {
      const id = `visit-${++visitors}`;
      const visiting = inTime(visit(address, new Dice(dice.seed()), id, tally.add), 'It')
        .catch((error: unknown) => problems.push(`${id} failed: ${messageOf(error)}`))
        .finally(() => underWay.delete(visiting));

      underWay.add(visiting);
      await sleep(VISIT_EVERY_MS);
      if (underWay.size >= MAX_AT_ONCE) await Promise.race(underWay);
    }

    await Promise.all(underWay);
  }

  printRow(['seconds', 'clients', ...names]);
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await sendVisitors();

    server.send('read');
    const reading = await nextMessage(server, readingSchema);
    readings.push(reading);

    const seconds = Math.round((performance.now() - start) / 1000);
    printRow([seconds, visitors, ...names.map((name) => formatFigure(name, reading[name]))]);
  }

  console.log(`\n${tally}\n\nFrom the second quarter to the last:`);
  for (const { name, before, after, isTooMuch } of measureGrowth(readings)) {
    const change = `from ${formatFigure(name, before)} to ${formatFigure(name, after)}`;
    console.log(`  ${name}: ${change}`);
    if (isTooMuch) problems.push(`Growth in ${name}, ${change}.`);
  }

  return problems;
}

async function run(options: ISoakOptions): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'holdfast-soak-'));
  const program = new URL('./soak-server.js', import.meta.url);
  const server = fork(program, options.leak ? [folder, 'leak'] : [folder], { execArgv: ['--expose-gc'] });
  const exited = once(server, 'exit');

  try {
    const problems = await soak(server, options);
    console.log(problems.length === 0 ? '\nNo growth, and no client failed.' : `\n${problems.join('\n')}`);
    if (problems.length > 0) process.exitCode = 1;
  } finally {
    server.kill();
    await exited;
    rmSync(folder, { recursive: true });
  }
}

/** The `soak` command. */
export function soakCommand(): Command {
  return new Command('soak')
    .description('Keeps clients coming and going on one server, and fails if its memory or open files grow.')
    .option('--minutes <number>', 'how long clients keep coming', positiveNumber, 10)
    .option('--seed <number>', 'decides what each client does', wholeNumber, 1)
    .option('--leak', 'make the server keep every event and a file for each turn, to see the soak fail')
    .action(run);
}
