import { titleOf } from '@holdfast/interface/log';
import { APP_PRINCIPAL, type ISessionListing, type ISessionView } from '@holdfast/interface/session';
import { useOpenSession, useSession, useSessionEvent } from '@holdfast/react';
import { type ReactNode, useRef } from 'react';
import { NotSent } from '../chat/aside.js';
import { OpenPrompts, selectWaitingPlan } from '../prompts/open-prompts.js';
import { ReturnFocusContext } from '../prompts/use-answer.js';
import { SessionContext, useCurrentSession, useHost } from '../shell/contexts.js';
import { hrefOf } from '../shell/route.js';
import { Problem } from '../ui/action.js';
import { Code } from '../ui/code.js';
import { Dialog } from '../ui/dialog.js';
import { announceListChange } from './use-live-list.js';

interface IProps {
  sessionId: string;
  /** The session that has waited longest, apart from this one. */
  next?: ISessionListing;
  /** Goes on to another session, or closes. */
  onChange(sessionId: string | undefined): void;
}

function selectAsked(state: ISessionView): { title: string; owner: string; request?: string; isWaiting: boolean } {
  const { owner, turn, prompts } = state;
  const isWaiting = prompts.length > 0 || selectWaitingPlan(state) !== undefined;
  return { title: titleOf(state), owner, request: turn?.input, isWaiting };
}

function Asked(): ReactNode {
  const session = useCurrentSession();
  const { title, owner, request, isWaiting } = useSession(session, selectAsked);
  useSessionEvent(session, 'turn_queued', announceListChange);
  useSessionEvent(session, 'prompt_resolved', announceListChange);

  return (
    <>
      <p className="plain">
        <strong>{title}</strong>
        {owner !== APP_PRINCIPAL && <span className="muted"> · {owner}</span>}
      </p>
      {isWaiting && request && request !== title && <Code text={request} />}
      <OpenPrompts />
      <p role="status" className="muted">
        {!isWaiting && 'Nothing waits here now.'}
      </p>
      <NotSent sessionId={session.getSessionId()} />
    </>
  );
}

/** A session's cards, to answer without leaving the page. It stays open afterwards, to tell of an answer that lost. */
export function AnswerDialog({ sessionId, next, onChange }: IProps): ReactNode {
  const opened = useOpenSession(useHost(), sessionId);
  const onward = useRef<HTMLButtonElement>(null);
  const close = (): void => onChange(undefined);

  return (
    <Dialog title="Waiting for an answer" className="answering" onClose={close}>
      {opened.status === 'opening' && <p className="muted">Opening…</p>}
      {opened.status === 'failed' && <Problem error={opened.error} />}
      {opened.status === 'open' && (
        <SessionContext value={opened.session}>
          <ReturnFocusContext value={() => onward.current?.focus()}>
            <Asked />
          </ReturnFocusContext>
        </SessionContext>
      )}

      <div className="row wrap">
        <a className="button" href={hrefOf({ sessionId })} onClick={close}>
          Open the chat
        </a>
        <button ref={onward} type="button" className="button" onClick={() => onChange(next?.sessionId)}>
          {next ? 'Next that waits' : 'Done'}
        </button>
      </div>
    </Dialog>
  );
}
