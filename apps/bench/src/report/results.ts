import type { TOutcomes } from '../harness/run-measure.js';
import { median } from '../harness/statistics.js';
import type { TSystem } from '../systems.js';
import type { IFigure } from './figures.js';

/** Outcomes by the id of their measure. */
export type TResults = Record<string, TOutcomes>;

/** A finished run, and the conditions that it ran under. */
export interface IRun {
  results: TResults;
  /** The ids of the measures that failed. */
  failures: string[];
  systems: readonly TSystem[];
  isQuick: boolean;
  command: string;
  commit: string;
  date: string;
  node: string;
  machine: string;
  capSeconds: number;
  /** The share of the processors that other programs used, between measures. */
  otherLoad: number;
}

/** One figure of one system. */
export type TCell =
  | { status: 'measured'; value: number; isTooSlowToRepeat?: boolean }
  | { status: 'capped' | 'not applicable'; note: string };

/** The median of a figure, or why there is none. A system that was not sampled has no cell. */
export function cellOf(run: IRun, figure: IFigure, systemId: string): TCell | undefined {
  const outcome = run.results[figure.measure]?.[systemId];
  if (outcome?.status !== 'measured') return outcome;

  const system = run.systems.find(({ id }) => id === systemId);
  const note = system?.kind === 'peer' && figure.needs && system.lacks[figure.needs];
  if (note) return { status: 'not applicable', note };

  const value = median(outcome.samples.flatMap((sample) => sample[figure.key] ?? []));
  return { status: 'measured', value, isTooSlowToRepeat: outcome.isTooSlowToRepeat };
}

/** The median of a figure, if it was measured. */
export function medianOf(run: IRun, figure: IFigure, systemId: string): number | undefined {
  const cell = cellOf(run, figure, systemId);
  return cell?.status === 'measured' ? cell.value : undefined;
}

/** How many times better one value of a figure is than another. Below 1 it is worse. */
export function leadOf(figure: IFigure, value: number, other: number): number {
  return figure.unit === 'per second' ? value / other : other / value;
}

/** The peer that did best on a figure, of those that finished. */
export function bestPeerOf(run: IRun, figure: IFigure): { name: string; value: number } | undefined {
  const finishers = run.systems.flatMap(({ kind, id, name }) => {
    const value = medianOf(run, figure, id);
    return kind === 'peer' && value !== undefined ? [{ name, value }] : [];
  });

  return finishers.sort((first, second) => 1 - leadOf(figure, first.value, second.value))[0];
}
