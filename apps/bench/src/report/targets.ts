import { COMPARED, SYNCED } from '../systems.js';
import { BARE_SYNC, FIGURES, type IFigure } from './figures.js';
import { bestPeerOf, type IRun, leadOf, medianOf } from './results.js';

interface ITarget {
  figure: IFigure;
  systemId: string;
  wording: string;
  /** The worst value that meets the target, if the run has what that depends on. */
  limit(run: IRun): number | undefined;
}

/** How a run did against one target. */
export interface IVerdict {
  figure: IFigure;
  wording: string;
  value: number;
  limit: number;
  isMet: boolean;
}

function aheadOfPeers(figure: IFigure, times: number, wording: string): ITarget {
  function limit(run: IRun): number | undefined {
    const best = bestPeerOf(run, figure);
    if (!best) return undefined;
    return figure.unit === 'per second' ? best.value * times : best.value / times;
  }

  return { figure, systemId: COMPARED, wording, limit };
}

function atMostTwice(figure: IFigure, other: IFigure, wording: string): ITarget {
  function limit(run: IRun): number | undefined {
    const value = medianOf(run, other, COMPARED);
    return value === undefined ? undefined : 2 * value;
  }

  return { figure, systemId: COMPARED, wording, limit };
}

function syncedTurnLimit(run: IRun): number | undefined {
  const turn = medianOf(run, FIGURES.turn1000, COMPARED);
  const sync = medianOf(run, BARE_SYNC, SYNCED);
  return turn === undefined || sync === undefined ? undefined : 1.5 * turn + 4 * sync;
}

const TARGETS: readonly ITarget[] = [
  aheadOfPeers(FIGURES.turn100, 5, '5 times as fast as the best peer'),
  aheadOfPeers(FIGURES.turn1000, 20, '20 times as fast as the best peer'),
  atMostTwice(FIGURES.turn1000, FIGURES.turn100, 'at most twice turn 100'),
  {
    figure: { ...FIGURES.turn1000, label: 'Turn 1,000, `disk`' },
    systemId: SYNCED,
    wording: 'at most 1.5 `process` turns and 4 bare syncs',
    limit: syncedTurnLimit,
  },
  aheadOfPeers(FIGURES.deltas, 5, '5 times the best peer'),
  aheadOfPeers(FIGURES.reopen, 2, 'twice as fast as the best peer'),
  atMostTwice(FIGURES.compacted100k, FIGURES.compacted10k, 'at most twice the time for 10,000'),
  aheadOfPeers(FIGURES.list, 20, '20 times as fast as the best peer'),
  aheadOfPeers(FIGURES.heap, 1, 'less than the best peer'),
  aheadOfPeers(FIGURES.import, 1, 'faster than the best peer'),
  aheadOfPeers(FIGURES.size, 1, 'smaller than the best peer'),
];

/** A verdict for each target that the run has the figures to judge. */
export function verdictsOf(run: IRun): IVerdict[] {
  return TARGETS.flatMap(({ figure, systemId, wording, limit: limitOf }) => {
    const value = medianOf(run, figure, systemId);
    const limit = limitOf(run);
    if (value === undefined || limit === undefined) return [];

    return [{ figure, wording, value, limit, isMet: leadOf(figure, value, limit) >= 1 }];
  });
}

/** The targets that a run cannot judge, because a figure is capped or was not taken. */
export function unjudgedCount(run: IRun): number {
  return TARGETS.length - verdictsOf(run).length;
}
