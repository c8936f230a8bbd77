import type { TEntry } from '@holdfast/interface/log';
import type { ISessionView } from '@holdfast/interface/session';
import { type ReactNode, useState } from 'react';
import { MessageList } from '../messages/message-list.js';
import { Code } from '../ui/code.js';
import { formatJson } from '../ui/wording.js';
import { RecordedTick } from './recorded-tick.js';
import type { ISpan } from './spans.js';

const TABS = ['Conversation', 'Request', 'Reply', 'Entry'] as const;

interface IProps {
  view: ISessionView;
  entry: TEntry;
  /** The last tick that had begun by this entry. */
  tick?: ISpan;
}

function TabContent({ tab, view, entry, tick }: IProps & { tab: (typeof TABS)[number] }): ReactNode {
  if (tab === 'Conversation') return <MessageList messages={view.messages} summary={view.summary} />;
  if (tab === 'Entry') return <Code text={formatJson(entry)} />;
  if (!tick) return <p className="muted">The model had not been called yet. Move the slider on.</p>;

  return <RecordedTick span={tick} seq={entry.seq} side={tab === 'Request' ? 'request' : 'reply'} />;
}

/** The session as of one entry. */
export function Moment(props: IProps): ReactNode {
  const [tab, setTab] = useState<(typeof TABS)[number]>('Conversation');

  return (
    <>
      <div className="segments">
        {TABS.map((each) => (
          <button key={each} type="button" aria-pressed={each === tab} onClick={() => setTab(each)}>
            {each}
          </button>
        ))}
      </div>
      <TabContent tab={tab} {...props} />
    </>
  );
}
