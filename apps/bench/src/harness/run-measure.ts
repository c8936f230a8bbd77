import { availableParallelism } from 'node:os';
import type { IMeasure } from '../measures.js';
import type { ISample } from '../probes/job.js';
import type { TSystem } from '../systems.js';
import { assertSameWork } from '../workload/same-work.js';
import type { IRunSettings, Subject } from './subject.js';

/** What came of one measure on one system. */
export type TOutcome =
  | { status: 'measured'; samples: ISample['figures'][]; isTooSlowToRepeat?: boolean }
  | { status: 'capped' | 'not applicable'; note: string };

/** Outcomes by the id of their system. */
export type TOutcomes = Record<string, TOutcome>;

/** Why a measure does not apply to a system, if it does not. */
function whatIsLacking(measure: IMeasure, system: TSystem): string | undefined {
  if (system.kind === 'holdfast') return undefined;
  return measure.needs?.map((feature) => system.lacks[feature]).find(Boolean);
}

function firstOutcome(measure: IMeasure, system: TSystem): TOutcome {
  const note = whatIsLacking(measure, system);
  return note ? { status: 'not applicable', note } : { status: 'measured', samples: [] };
}

async function checkedSample(measure: IMeasure, subject: Subject): Promise<ISample> {
  const { system } = subject;
  const sample = await measure.sample(subject);

  const joinsDeltas = system.kind === 'peer' && system.lacks.deltas !== undefined;
  if (!sample.capped) assertSameWork(`In ${measure.id}, ${system.id}`, sample.work, measure.work(), joinsDeltas);
  return sample;
}

function entrantsOf(measure: IMeasure, subjects: readonly Subject[]): Subject[] {
  return subjects.filter(({ system }) => measure.isFor?.(system) ?? true);
}

/** Makes the fixtures that some measures need. Nothing is being timed yet, so it uses every core. */
export async function makeFixtures(measures: readonly IMeasure[], subjects: readonly Subject[]): Promise<void> {
  const jobs = new Map<string, () => Promise<void>>();

  for (const measure of measures) {
    const { fixture } = measure;
    if (!fixture) continue;

    const takers = entrantsOf(measure, subjects).filter(({ system }) => !whatIsLacking(measure, system));
    for (const subject of takers) jobs.set(subject.folderOf(fixture), () => subject.make(fixture));
  }

  const queue = jobs.values();
  async function work(): Promise<void> {
    for (const job of queue) await job();
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
}

/** Samples the systems one at a time. They take turns, so that a slow spell of the machine falls on all of them. */
export async function runMeasure(
  measure: IMeasure,
  subjects: readonly Subject[],
  { isQuick, capSeconds, tell }: IRunSettings,
): Promise<TOutcomes> {
  const entrants = entrantsOf(measure, subjects);
  const outcomes = Object.fromEntries(entrants.map(({ system }) => [system.id, firstOutcome(measure, system)]));
  const repeats = isQuick ? 1 : measure.repeats;

  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const subject of entrants) {
      const { id, kind } = subject.system;
      const outcome = outcomes[id];
      if (outcome?.status !== 'measured' || outcome.isTooSlowToRepeat) continue;

      tell(`${measure.id} ${repeat}/${repeats}: ${id}`);
      const deadline = performance.now() + capSeconds * 1000;
      const { figures, capped } = await checkedSample(measure, subject);

      if (capped) outcomes[id] = { status: 'capped', note: capped };
      else outcome.samples.push(figures);

      const isFirstOfSeveral = repeat === 1 && repeats > 1;
      if (kind === 'peer' && isFirstOfSeveral && performance.now() >= deadline) outcome.isTooSlowToRepeat = true;
    }
  }
  return outcomes;
}
