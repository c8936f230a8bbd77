import { Command } from 'commander';
import { wholeNumber } from '../workload/arguments.js';
import { nameOf } from './report.js';
import { runSeeds } from './run-seeds.js';
import { type ISabotage, SABOTAGES } from './sabotages.js';

/** The first seed at which the check that a sabotage is meant for fails. Other checks do not count. */
export async function catchSabotage(
  sabotage: ISabotage,
  count: number,
): Promise<{ seed: number; problem: string } | undefined> {
  for await (const { seed, violations } of runSeeds({ from: 1, count }, [sabotage])) {
    const violation = violations.find(({ check }) => check === sabotage.check);
    if (violation) return { seed, problem: violation.problem };
  }

  return undefined;
}

async function sabotageAll({ seeds }: { seeds: number }): Promise<void> {
  for (const sabotage of SABOTAGES) {
    const caught = await catchSabotage(sabotage, seeds);

    console.log(`${nameOf(sabotage.check)}: ${sabotage.name}`);
    console.log(caught ? `  caught by seed ${caught.seed}: ${caught.problem}` : `  NOT CAUGHT in ${seeds} seeds`);
    if (!caught) process.exitCode = 1;
  }
}

/** `torture sabotage`. */
export function sabotageCommand(): Command {
  return new Command('sabotage')
    .description('Break each guarantee on purpose, and show that the simulation catches it.')
    .option('--seeds <count>', 'how many seeds to try on each before giving up', wholeNumber, 300)
    .action(sabotageAll);
}
