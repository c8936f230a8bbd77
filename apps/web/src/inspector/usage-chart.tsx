import { addUsage, type IUsage } from '@holdfast/interface/model';
import { type ReactNode, useMemo } from 'react';
import { formatCost, formatCount } from '../ui/wording.js';
import type { ISpan } from './spans.js';

const MAX_BARS = 60;
const MIN_SLOTS = 8;
const HEIGHT = 100;

interface IBar {
  seq: number;
  input: number;
  output: number;
  /** All that had been spent by the end of this bar. */
  spent: IUsage;
}

/** A bar for each tick, or in a long session for the mean of several. */
function barsOf(spans: readonly ISpan[]): IBar[] {
  const ticks = spans.flatMap(({ usage, last }) => (usage ? [{ usage, seq: last.seq }] : []));
  const size = Math.ceil(ticks.length / MAX_BARS);
  const bars: IBar[] = [];

  for (let start = 0; start < ticks.length; start += size) {
    const group = ticks.slice(start, start + size);
    const usage = group.map((tick) => tick.usage).reduce(addUsage);

    bars.push({
      seq: group[0]?.seq ?? 0,
      input: (usage.inputTokens ?? 0) / group.length,
      output: (usage.outputTokens ?? 0) / group.length,
      spent: addUsage(bars.at(-1)?.spent ?? {}, usage),
    });
  }

  return bars;
}

function Bar({ bar, place, scale, isPast }: { bar: IBar; place: number; scale: number; isPast: boolean }): ReactNode {
  const [input, output] = [bar.input * scale, bar.output * scale];

  return (
    <g opacity={isPast ? 1 : 0.25}>
      <title>{`${formatCount(bar.input)} in, ${formatCount(bar.output)} out, ${formatCost(bar.spent)} so far`}</title>
      <rect data-series="1" x={place + 0.2} width={0.6} y={HEIGHT - input} height={input} />
      <rect data-series="2" x={place + 0.2} width={0.6} y={HEIGHT - input - output} height={output} />
    </g>
  );
}

/** Tokens for each tick as bars, and the cost so far as a line. What comes after `seq` is faded. */
export function UsageChart({ spans, seq }: { spans: readonly ISpan[]; seq: number }): ReactNode {
  const bars = useMemo(() => barsOf(spans), [spans]);
  const peak = Math.max(0, ...bars.map(({ input, output }) => input + output));
  if (peak === 0) return <p className="muted">No model has reported its tokens yet.</p>;

  const spent = bars.at(-1)?.spent ?? {};
  const heightOf = ({ cost = 0 }: IUsage): number => HEIGHT * (1 - cost / (spent.cost ?? 1));

  return (
    <>
      <svg
        className="chart"
        role="img"
        aria-label={`Up to ${formatCount(peak)} tokens a tick, and a cost of ${formatCost(spent)} in all`}
        viewBox={`0 0 ${Math.max(MIN_SLOTS, bars.length)} ${HEIGHT}`}
        preserveAspectRatio="none"
      >
        {bars.map((bar, place) => (
          <Bar key={bar.seq} bar={bar} place={place} scale={HEIGHT / peak} isPast={bar.seq <= seq} />
        ))}
        {Boolean(spent.cost) && (
          <polyline
            data-series="3"
            points={bars.map((bar, place) => `${place + 0.5},${heightOf(bar.spent)}`).join(' ')}
          />
        )}
      </svg>
      <ul className="legend">
        <li data-series="1">Input</li>
        <li data-series="2">Output</li>
        {Boolean(spent.cost) && <li data-series="3">Cost so far, to {formatCost(spent)}</li>}
        <li>Peak {formatCount(peak)} a tick</li>
      </ul>
    </>
  );
}
