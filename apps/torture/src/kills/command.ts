import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../workload/arguments.js';
import { Dice } from '../workload/dice.js';
import { Tally } from '../workload/tally.js';
import { activitiesUnderWay, type TFact } from './facts.js';
import { inspect } from './inspect.js';
import { readRawLogs, sessionFolders } from './raw-logs.js';
import { Victim } from './victim.js';

/** Kills after which a new store is begun. Checking reads all of a store, so its cost would otherwise keep growing. */
const KILLS_PER_STORE = 10;

/** Kills one process after another, and counts what happened. */
class Killer {
  readonly moments = new Tally();
  readonly totals = new Tally();
  #next = new Victim();

  constructor(private readonly dice: Dice) {}

  /** Kills processes that share one store, until something is wrong. The folder is then kept. */
  async killOnOneStore(count: number): Promise<boolean> {
    const root = mkdtempSync(join(tmpdir(), 'holdfast-kills-'));
    const folder = join(root, 'store');
    const facts: TFact[] = [];
    mkdirSync(folder);

    for (let kill = 0; kill < count; kill++) {
      const told = await this.#next.workAndDie(folder, this.dice);
      this.#next = new Victim();
      facts.push(...told);

      const problems = await inspect(folder, facts);
      if (problems.length > 0) {
        writeFileSync(join(root, 'facts.jsonl'), facts.map((fact) => JSON.stringify(fact)).join('\n'));
        console.log(`${problems.join('\n')}\nThe store and the facts are in ${root}.`);
        return false;
      }
      this.#count(folder, told);
    }

    rmSync(root, { recursive: true });
    return true;
  }

  close(): Promise<void> {
    return this.#next.dismiss();
  }

  #count(folder: string, told: readonly TFact[]): void {
    const activities = activitiesUnderWay(told);
    for (const activity of activities) this.moments.add(activity);
    if (activities.length === 0) this.moments.add('none of these: a model call, or the turn loop');

    const logs = readRawLogs(folder);
    const countOf = (type: TFact['type']): number => told.filter((fact) => fact.type === type).length;
    const isLeft = {
      'an unfinished turn': [...logs.values()].some((log) => log.unfinishedTurns().length > 0),
      'a queued turn behind it': [...logs.values()].some((log) => log.unfinishedTurns().length > 1),
      'an open approval': [...logs.values()].some((log) => log.waitsForPerson()),
      'a torn last line': [...logs.values()].some((log) => log.isTorn),
      'a folder with no log': sessionFolders(folder).length > logs.size,
    };

    for (const [what, isSo] of Object.entries(isLeft))
      this.totals.add(`kills after which there was ${what}`, Number(isSo));
    this.totals.add('commits acknowledged', countOf('stored'));
    this.totals.add('turns accepted', countOf('accepted'));
    this.totals.add('tool runs', countOf('ran'));
    this.totals.add('approvals answered', countOf('answered'));
    this.totals.add('sessions deleted', countOf('deleted'));
  }
}

async function run({ count, seed }: { count: number; seed: number }): Promise<void> {
  const killer = new Killer(new Dice(seed));
  let failures = 0;

  for (let done = 0; done < count; done += KILLS_PER_STORE) {
    if (done > 0 && done % 100 === 0) console.error(`${done} of ${count}`);
    if (!(await killer.killOnOneStore(Math.min(KILLS_PER_STORE, count - done)))) failures++;
  }
  await killer.close();

  console.log(`Under way at the kill, often several at once:\n${killer.moments}\n\nIn all:\n${killer.totals}\n`);
  console.log(failures === 0 ? `${count} kills, and every check passed.` : `Checks failed on ${failures} stores.`);
  if (failures > 0) process.exitCode = 1;
}

/** The `kills` command. */
export function killsCommand(): Command {
  return new Command('kills')
    .description('Sends SIGKILL to processes at work on the file store, and checks the store after each.')
    .option('--count <number>', 'how many processes to kill', wholeNumber, 1000)
    .option('--seed <number>', 'decides the work and the moments', wholeNumber, 1)
    .action(run);
}
