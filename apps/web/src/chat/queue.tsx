import type { ITurn } from '@holdfast/interface/session';
import { useSession } from '@holdfast/react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId, nameOfDriver } from '../shell/driver.js';
import { Problem, useAction } from '../ui/action.js';
import { IconButton } from '../ui/icon.js';
import { draftFor } from './draft.js';

/** A turn can start, or be cancelled elsewhere, in the middle of an edit. The edit then goes to the message box. */
function useRescue(sessionId: string, unsaved: string | undefined): void {
  const latest = useRef(unsaved);
  useEffect(() => {
    latest.current = unsaved;
  });

  useEffect(
    () => () => {
      if (latest.current) draftFor(sessionId).keep(latest.current);
    },
    [sessionId],
  );
}

function QueuedTurn({ turn }: { turn: ITurn }): ReactNode {
  const session = useCurrentSession();
  const action = useAction();
  const [edited, setEdited] = useState<string>();
  useRescue(session.getSessionId(), edited === turn.input ? undefined : edited);

  async function save(text: string): Promise<void> {
    await session.updateTurn(turn.turnId, text);
    setEdited(undefined);
  }

  return (
    <li>
      {edited === undefined ? (
        <div className="row">
          <span className="muted small">
            Queued{turn.driverId !== driverId && ` by ${nameOfDriver(turn.driverId)}`}
          </span>
          <span className="clip grow">{turn.input}</span>
          <IconButton icon="edit" label="Edit queued message" onClick={() => setEdited(turn.input)} />
          <IconButton
            icon="close"
            label="Cancel queued message"
            onClick={() => action.run(() => session.cancelTurn(turn.turnId))}
          />
        </div>
      ) : (
        <form className="row" action={() => action.run(() => save(edited))}>
          <textarea
            className="field"
            aria-label="Queued message"
            // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that had the focus
            autoFocus
            value={edited}
            onChange={(event) => setEdited(event.target.value)}
          />
          <button type="submit" className="button">
            Save
          </button>
          <IconButton icon="close" label="Discard the edit" onClick={() => setEdited(undefined)} />
        </form>
      )}
      <Problem error={action.error} />
    </li>
  );
}

/** The turns that wait, each of which can be edited or cancelled. */
export function Queue(): ReactNode {
  const queue = useSession(useCurrentSession(), (state) => state.queue);
  if (queue.length === 0) return null;

  return (
    <ol className="tray" aria-label="Queue">
      {queue.map((turn) => (
        <QueuedTurn key={turn.turnId} turn={turn} />
      ))}
    </ol>
  );
}
