import { previewOf } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import type { ISessionView } from '@holdfast/interface/session';
import { useSession, useSessionEvent } from '@holdfast/react';
import { type ReactNode, useEffect, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { hrefOf, type IRoute } from '../shell/route.js';
import { TasksButton } from '../tasks/tasks-button.js';
import { IconButton } from '../ui/icon.js';
import { CheckpointsDialog } from './checkpoints-dialog.js';
import { DetailsDialog } from './details-dialog.js';
import { titleOf } from './title.js';
import { announceListChange } from './use-live-list.js';

const VIEWS = [
  { view: 'chat', label: 'Chat' },
  { view: 'inspector', label: 'Inspector' },
] as const;

function selectHeading({ sessionId, name, messages: [first], prompts }: ISessionView): {
  sessionId: string;
  title: string;
  isWaiting: boolean;
} {
  const preview = first?.role === 'user' ? previewOf(textOf(first)) : undefined;
  return { sessionId, title: titleOf({ name, preview }), isWaiting: prompts.length > 0 };
}

/** The session's title, its views and what can be done to it as a whole. */
export function SessionHeader({ view, menu }: { view: IRoute['view']; menu: ReactNode }): ReactNode {
  const session = useCurrentSession();
  const { sessionId, title, isWaiting } = useSession(session, selectHeading);
  const [dialog, setDialog] = useState<'checkpoints' | 'details'>();
  const closeDialog = (): void => setDialog(undefined);

  useEffect(announceListChange, []);
  useSessionEvent(session, 'turn_start', announceListChange);
  useSessionEvent(session, 'info_change', announceListChange);

  return (
    <header className="page-head">
      <title>{`${isWaiting ? '● ' : ''}${title} · Holdfast`}</title>
      {menu}
      <h1 className="clip grow">{title}</h1>

      <TasksButton />
      <nav className="segments" aria-label="Views">
        {VIEWS.map((each) => (
          <a key={each.view} href={hrefOf({ sessionId, view: each.view })} aria-current={each.view === view}>
            {each.label}
          </a>
        ))}
      </nav>
      <IconButton icon="history" label="Fork or rewind" onClick={() => setDialog('checkpoints')} />
      <IconButton icon="more" label="Session details" onClick={() => setDialog('details')} />

      {dialog === 'checkpoints' && <CheckpointsDialog onClose={closeDialog} />}
      {dialog === 'details' && <DetailsDialog onClose={closeDialog} />}
    </header>
  );
}
