import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Dice } from '../workload/dice.js';
import type { Tally } from '../workload/tally.js';
import { activitiesUnderWay, type TFact } from './facts.js';
import { collectProblems, type ISite } from './site.js';
import { Victim } from './victim.js';

/** What killers count together. */
export interface ITallies {
  moments: Tally;
  totals: Tally;
}

/** Kills one process after another, and counts what happened. */
export class Killer {
  constructor(
    private readonly createSite: (root: string) => ISite,
    private readonly tallies: ITallies,
  ) {}

  /** Kills processes that share a new store, until something is wrong. The store is then kept. */
  async killOnOneStore(count: number, dice: Dice): Promise<boolean> {
    const root = mkdtempSync(join(tmpdir(), 'holdfast-kills-'));
    const site = this.createSite(root);
    const facts: TFact[] = [];

    const problems = await this.#killUntilWrong(site, count, dice, facts);
    await site.close?.({ keepsData: problems.length > 0 });
    if (problems.length === 0) {
      rmSync(root, { recursive: true });
      return true;
    }

    const factsFile = join(root, 'facts.jsonl');
    writeFileSync(factsFile, facts.map((fact) => JSON.stringify(fact)).join('\n'));
    console.log(`${problems.join('\n')}\nThe store is in ${site.name}, and the facts are in ${factsFile}.`);
    return false;
  }

  async #killUntilWrong(site: ISite, count: number, dice: Dice, facts: TFact[]): Promise<string[]> {
    let next = new Victim(site.place, dice);

    try {
      for (let kill = 0; kill < count; kill++) {
        const victim = next;
        next = new Victim(site.place, dice);

        const told = await victim.workAndDie(() => !site.restartsAtOnce || next.isReady);
        facts.push(...told);
        this.#count(told);

        const problems = await collectProblems(site.checkAfterKill(facts));
        if (problems.length > 0) return problems;
      }
      return await collectProblems(site.checkAtEnd?.(facts));
    } finally {
      await next.dismiss();
    }
  }

  #count(told: readonly TFact[]): void {
    const { moments, totals } = this.tallies;
    const countOf = (type: TFact['type']): number => told.filter((fact) => fact.type === type).length;

    const activities = activitiesUnderWay(told);
    for (const activity of activities) moments.add(activity);
    if (activities.length === 0) moments.add('none of these: a model call, or the turn loop');

    totals.add('commits acknowledged', countOf('stored'));
    totals.add('turns accepted', countOf('accepted'));
    totals.add('tool runs', countOf('ran'));
    totals.add('approvals answered', countOf('answered'));
    totals.add('sessions deleted', countOf('deleted'));
    totals.add("restarts that met a dead process's lock", Number(countOf('locked') > 0));
  }
}
