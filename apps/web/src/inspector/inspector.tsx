import './inspector.css';
import { fold, initialState, READS, type TEntry } from '@holdfast/interface/log';
import { FORMAT_VERSION, type ISessionInfo, type ISessionView, messageOf } from '@holdfast/interface/session';
import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { MODE_NAMES } from '../chat/settings.js';
import { useCurrentSession } from '../shell/contexts.js';
import { Placeholder } from '../ui/placeholder.js';
import { formatCost, formatCount } from '../ui/wording.js';
import { ContextBar } from './context-bar.js';
import { Moment } from './moment.js';
import { Scrubber } from './scrubber.js';
import { spansOf } from './spans.js';
import { Timeline } from './timeline.js';
import { UsageChart } from './usage-chart.js';
import { useLog } from './use-log.js';

/** The state is a fold of the log, so any earlier state is a fold of its start. */
function viewAsOf(info: ISessionInfo, entries: readonly TEntry[], seq: number): ISessionView {
  const start = initialState({ ...info, formatVersion: FORMAT_VERSION });
  const past = entries.filter((entry) => entry.seq <= seq);

  return READS.getState(fold(start, past));
}

function Panel({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="panel" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

function Figures({ view: { stats, usage, permissionMode, model } }: { view: ISessionView }): ReactNode {
  const figures = {
    Turns: stats.turnCount,
    Ticks: stats.tickCount,
    'Tool calls': stats.toolCallCount,
    Tokens: usage.inputTokens === undefined ? '–' : formatCount(stats.tokenCount),
    Cost: formatCost(usage),
    Mode: MODE_NAMES[permissionMode],
    Model: model?.id ?? '–',
  };

  return (
    <dl className="figures">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt className="muted small">{label}</dt>
          <dd className="clip">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Panels({ entries, last }: { entries: readonly TEntry[]; last: TEntry }): ReactNode {
  const session = useCurrentSession();
  const [chosenSeq, setChosenSeq] = useState(Number.POSITIVE_INFINITY);
  const chosen = entries.find(({ seq }) => seq >= chosenSeq) ?? last;

  // The slider moves at once, and the panels catch up.
  const shown = useDeferredValue(chosen);
  const spans = useMemo(() => spansOf(entries), [entries]);
  const view = useMemo(() => viewAsOf(session.getInfo(), entries, shown.seq), [session, entries, shown]);
  const tick = spans.findLast(({ kind, first }) => kind === 'tick' && first.seq <= shown.seq);

  /** At the end of the log, it follows what comes next. */
  const select = (seq: number): void => setChosenSeq(seq >= last.seq ? Number.POSITIVE_INFINITY : seq);

  return (
    <div className="inspector">
      <Scrubber entry={chosen} lastSeq={last.seq} onSelect={select} />
      <Figures view={view} />
      <Panel title="Tokens and cost">
        <UsageChart spans={spans} seq={shown.seq} />
      </Panel>
      <Panel title="Context">
        <ContextBar context={view.context} />
      </Panel>
      <Panel title="Timeline">
        <Timeline spans={spans} seq={shown.seq} onSelect={select} />
      </Panel>
      <Panel title="As of this entry">
        <Moment view={view} entry={shown} tick={tick} />
      </Panel>
    </div>
  );
}

/** Shows what a session did, and how it stood after any entry of its log. */
export function Inspector(): ReactNode {
  const { value: entries, error } = useLog();
  const last = entries?.at(-1);

  if (entries && last) return <Panels entries={entries} last={last} />;
  if (entries) return <Placeholder title="Send a message, and its steps appear here" />;
  if (error === undefined) return <Placeholder title="Reading the log…" />;

  return (
    <Placeholder title="The log could not be read">
      <p role="alert">{messageOf(error)}</p>
    </Placeholder>
  );
}
