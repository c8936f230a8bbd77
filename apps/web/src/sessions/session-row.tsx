import { describeCall, revealHidden, titleOf } from '@holdfast/interface/log';
import type { ISessionListing, ISnippet, TPrompt, TSessionStatus } from '@holdfast/interface/session';
import type { ReactNode } from 'react';
import { hrefOf, useRoute } from '../shell/route.js';
import { formatWhen } from '../ui/wording.js';
import { useInbox } from './inbox.js';
import { Snippets } from './snippets.js';

/** A listing, with snippets if a search found it. */
export type TRow = ISessionListing & { snippets?: readonly ISnippet[] };

interface IProps {
  row: TRow;
  /** Where it came from, or what a subagent was asked. */
  note?: string;
  search: string;
}

const STATUSES: Record<TSessionStatus | NonNullable<ISessionListing['problem']>, string | undefined> = {
  idle: undefined,
  waiting: 'Waiting',
  running: 'Running',
  failed: 'Failed',
  corrupt: 'Damaged',
  unsupported: 'From a newer version',
  locked: 'Locked',
};

function describePrompt(prompt: TPrompt): string {
  return revealHidden(prompt.type === 'permission_request' ? describeCall(prompt) : prompt.question);
}

/** What a session waits for, and the way to its cards. A subagent's are answered in its parent, so it has none. */
function Waiting({ row }: { row: TRow }): ReactNode {
  const { waiting, answer } = useInbox();
  const { prompts } = waiting.sessions.find(({ sessionId }) => sessionId === row.sessionId) ?? row;
  const [first, ...others] = prompts ?? [];

  return (
    <div className="row waits-for">
      <span className="clip grow small">{first ? describePrompt(first) : prompts && 'A plan'}</span>
      {others.length > 0 && <span className="muted small">+{others.length}</span>}
      <button
        type="button"
        className="button"
        aria-label={`Answer ${titleOf(row)}`}
        onClick={() => answer(row.sessionId)}
      >
        Answer
      </button>
    </div>
  );
}

/** One session in the list. */
export function SessionRow({ row, note, search }: IProps): ReactNode {
  const { sessionId, updatedAt, problem, status = 'idle', agent, snippets } = row;
  const isCurrent = useRoute().sessionId === sessionId;
  const state = STATUSES[problem ?? status];

  return (
    <div className="session-row" data-status={problem ? 'failed' : status}>
      <a className="list-button" href={hrefOf({ sessionId })} aria-current={isCurrent ? 'page' : undefined}>
        <span className="row">
          <span className="clip grow session-title">{titleOf(row)}</span>
          {state ? (
            <span className="status">{state}</span>
          ) : (
            <span className="muted small">{formatWhen(updatedAt)}</span>
          )}
        </span>
        {note && <span className="clip muted small">{note}</span>}
        {snippets && <Snippets snippets={snippets} search={search} />}
      </a>
      {status === 'waiting' && !agent && <Waiting row={row} />}
    </div>
  );
}
