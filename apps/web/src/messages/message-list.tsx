import './messages.css';
import type { IAssistantMessage, IUserMessage, TMessage } from '@holdfast/interface/session';
import { type ReactNode, useEffect, useMemo } from 'react';
import { Virtualizer } from 'virtua';
import { driverId } from '../shell/driver.js';
import { Fold } from '../ui/fold.js';
import { IconButton } from '../ui/icon.js';
import { Markdown } from './markdown.js';
import { AssistantMessage, type TResults, UserMessage } from './message.js';
import { useStickToEnd } from './use-stick-to-end.js';

type TRow = IUserMessage | IAssistantMessage | { role: 'summary'; id: string; text: string };

interface IProps {
  messages: readonly TMessage[];
  summary?: string;
  /** What follows the last message. */
  children?: ReactNode;
}

function arrange(messages: readonly TMessage[], summary?: string): { rows: TRow[]; results: TResults } {
  const start: TRow[] = summary ? [{ role: 'summary', id: 'summary', text: summary }] : [];
  const results = messages.filter((message) => message.role === 'tool');

  return {
    rows: start.concat(messages.filter((message) => message.role !== 'tool')),
    results: new Map(results.map((result) => [result.callId, result])),
  };
}

function Row({ row, results }: { row: TRow; results: TResults }): ReactNode {
  if (row.role === 'user') return <UserMessage message={row} />;
  if (row.role === 'assistant') return <AssistantMessage message={row} results={results} />;

  return (
    <Fold summary="Earlier messages were replaced by a summary">
      <Markdown text={row.text} />
    </Fold>
  );
}

/** A conversation of any length. Only the rows in view are rendered. */
export function MessageList({ messages, summary, children }: IProps): ReactNode {
  const { rows, results } = useMemo(() => arrange(messages, summary), [messages, summary]);
  const { scroller, content, isAtEnd, goToEnd } = useStickToEnd();

  // Whoever has just written wants to see the answer, wherever they had scrolled to.
  const ownLatestId = rows.findLast((row) => row.role === 'user' && row.driverId === driverId)?.id;
  useEffect(() => {
    if (ownLatestId) goToEnd();
  }, [ownLatestId, goToEnd]);

  return (
    <div className="message-list">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <section ref={scroller} className="message-scroller" aria-label="Conversation" tabIndex={0}>
        <div ref={content} className="column">
          <Virtualizer data={rows} scrollRef={scroller}>
            {(row) => <Row key={row.id} row={row} results={results} />}
          </Virtualizer>
          {children}
        </div>
      </section>
      {!isAtEnd && <IconButton icon="down" label="Go to the latest" className="to-end" onClick={goToEnd} />}
    </div>
  );
}
