import { mkdir, writeFile } from 'node:fs/promises';
import { messageOf } from '@holdfast/interface/session';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeMachine, sampleOtherLoad } from './harness/machine.js';
import { cacheFolder, inCheckout } from './harness/places.js';
import { runTool } from './harness/processes.js';
import { makeFixtures, runMeasure } from './harness/run-measure.js';
import { mean } from './harness/statistics.js';
import { type IRunSettings, Subject } from './harness/subject.js';
import { type IMeasure, MEASURES } from './measures.js';
import { writePage } from './report/page.js';
import type { IRun, TResults } from './report/results.js';
import { sectionsOf } from './report/tables.js';
import { SYSTEMS, type TSystem } from './systems.js';

const CAP_SECONDS = 20;

interface ICompareOptions {
  only?: string[];
  systems?: string[];
  quick?: boolean;
  cap: number;
  prepare?: boolean;
  write?: boolean;
}

/** An option that takes ids from a list, parted by spaces or commas. */
function idsOption(flags: string, description: string, choices: readonly { id: string }[]): Option {
  const known = choices.map(({ id }) => id);

  return new Option(flags, `${description}: ${known.join(', ')}`).argParser((text, earlier: string[] = []) => {
    const ids = text.split(',');
    if (!ids.every((id) => known.includes(id))) throw new InvalidArgumentError(`Choose from ${known.join(', ')}.`);
    return [...earlier, ...ids];
  });
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number above zero.');
  return Number(text);
}

function describeCommit(): Promise<string> {
  return runTool('git', ['describe', '--always', '--dirty=, with changes', '--exclude=*'], inCheckout()).then(
    (output) => `commit ${output.trim()}`,
    () => 'an unknown commit',
  );
}

async function prepare(
  measures: readonly IMeasure[],
  systems: readonly TSystem[],
  settings: IRunSettings,
): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const system of systems) subjects.push(await Subject.prepare(system, settings));

  await makeFixtures(measures, subjects);
  return subjects;
}

async function run(measures: readonly IMeasure[], subjects: readonly Subject[], settings: IRunSettings): Promise<IRun> {
  const commit = await describeCommit();
  const results: TResults = {};
  const failures: string[] = [];
  const loads: number[] = [];
  for (const measure of measures) {
    loads.push(await sampleOtherLoad());

    try {
      results[measure.id] = await runMeasure(measure, subjects, settings);
    } catch (error) {
      // The run fails at its end, so that one bad measure does not cost the figures of the rest.
      failures.push(measure.id);
      settings.tell(`${measure.id} failed: ${messageOf(error)}`);
    }
  }

  return {
    results,
    failures,
    systems: subjects.map(({ system }) => system),
    commit,
    command: ['npm run bench --', ...process.argv.slice(2)].join(' '),
    date: new Date().toISOString().slice(0, 10),
    node: process.versions.node,
    machine: describeMachine(),
    isQuick: settings.isQuick,
    capSeconds: settings.capSeconds,
    otherLoad: mean(loads),
  };
}

function tell(message: string): void {
  console.error(`${process.uptime().toFixed(0).padStart(4)} s  ${message}`);
}

async function compare(options: ICompareOptions): Promise<void> {
  const measures = MEASURES.filter(({ id }) => options.only?.includes(id) ?? true);
  const systems = SYSTEMS.filter(({ id }) => options.systems?.includes(id) ?? true);
  if (!measures.some((measure) => systems.some((system) => measure.isFor?.(system) ?? true)))
    throw new Error('None of those measures is taken on those systems. Leave out --systems.');

  const settings = { isQuick: options.quick ?? false, capSeconds: options.cap, tell };
  const subjects = await prepare(measures, systems, settings);
  if (options.prepare) return;

  const finished = await run(measures, subjects, settings);
  console.log(Object.values(sectionsOf(finished)).filter(Boolean).join('\n\n'));

  await mkdir(cacheFolder(), { recursive: true });
  await writeFile(cacheFolder('last-run.json'), JSON.stringify(finished, undefined, 2));
  tell(`Every sample is in ${cacheFolder('last-run.json')}`);

  if (options.write) await writePage(finished);
  if (finished.failures.length > 0)
    throw new Error(`These measures failed, for the reasons given above: ${finished.failures.join(', ')}.`);
}

/** The command that measures Holdfast beside its peers. */
export function compareCommand(): Command {
  const write = new Option('--write', 'rewrite the tables in docs/performance.md, and the chart');

  return new Command('compare')
    .description('measure Holdfast beside its peers')
    .addOption(idsOption('--only <measures...>', 'take only these measures', MEASURES))
    .addOption(idsOption('--systems <systems...>', 'measure only these systems', SYSTEMS))
    .option('--quick', 'take one sample of each figure, and keep fixtures that an earlier build made')
    .option('--cap <seconds>', 'the processor time after which a long session is given up', parseSeconds, CAP_SECONDS)
    .option('--prepare', 'install the peers and make the fixtures, and measure nothing')
    .addOption(write.conflicts(['only', 'systems', 'prepare']))
    .action(compare);
}
