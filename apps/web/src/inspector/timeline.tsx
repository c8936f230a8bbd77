import { type ReactNode, useEffect, useRef } from 'react';
import { VList, type VListHandle } from 'virtua';
import { formatDuration } from '../ui/wording.js';
import type { ISpan } from './spans.js';

const SERIES = { tick: 1, tool: 2, wait: 3, compaction: 4 };

interface IProps {
  spans: readonly ISpan[];
  seq: number;
  onSelect(seq: number): void;
}

/** Where a span lies within its turn. */
function placeOf(span: ISpan): { left: string; width: string } {
  const { first, last } = span.turn ?? span;
  const share = (milliseconds: number): string => `${(100 * milliseconds) / Math.max(1, last.at - first.at)}%`;

  return { left: share(span.first.at - first.at), width: share(span.last.at - span.first.at) };
}

function SpanRow({ span, isCurrent, onClick }: { span: ISpan; isCurrent: boolean; onClick(): void }): ReactNode {
  return (
    <button type="button" className="list-button span" data-kind={span.kind} aria-current={isCurrent} onClick={onClick}>
      <span className="clip span-label">
        {span.hasFailed && <span className="danger">Failed · </span>}
        {span.label}
      </span>
      {span.kind !== 'turn' && (
        <span className="span-track">
          <span data-series={SERIES[span.kind]} style={placeOf(span)} />
        </span>
      )}
      <span className="muted small span-time">
        {span.isOpen ? 'open' : formatDuration(span.last.at - span.first.at)}
      </span>
    </button>
  );
}

/** Each turn as a waterfall. Choosing a row shows the session as that work left it. */
export function Timeline({ spans, seq, onSelect }: IProps): ReactNode {
  const list = useRef<VListHandle>(null);
  const ended = spans.findLastIndex((span) => span.last.seq === seq);
  const current = ended >= 0 ? ended : spans.findLastIndex((span) => span.first.seq <= seq);

  useEffect(() => {
    list.current?.scrollToIndex(Math.max(0, current), { align: 'nearest' });
  }, [current]);

  if (spans.length === 0) return <p className="muted">Send a message, and its ticks and tools appear here.</p>;

  return (
    <VList ref={list} data={spans} className="grow">
      {(span, index) => (
        <SpanRow
          key={span.first.seq}
          span={span}
          isCurrent={index === current}
          onClick={() => onSelect(span.last.seq)}
        />
      )}
    </VList>
  );
}
