import { useSession } from '@holdfast/react';
import { type ReactNode, useState } from 'react';
import { useCurrentSession, useHost } from '../shell/contexts.js';
import { navigate } from '../shell/route.js';
import { Problem, useAction } from '../ui/action.js';
import { Dialog } from '../ui/dialog.js';
import { announceListChange } from './use-live-list.js';

/** Renames or deletes the session. */
export function DetailsDialog({ onClose }: { onClose(): void }): ReactNode {
  const host = useHost();
  const session = useCurrentSession();
  const { sessionId, name, cwd } = useSession(session, ({ sessionId, name, cwd }) => ({ sessionId, name, cwd }));
  const action = useAction();
  const [newName, setNewName] = useState(name ?? '');

  async function remove(): Promise<void> {
    if (!confirm('Delete this session and its whole log? This cannot be undone.')) return;

    await host.deleteSession(sessionId);
    announceListChange();
    navigate({});
  }

  return (
    <Dialog title="Session details" onClose={onClose}>
      <form className="row" action={() => action.run(() => session.rename(newName).then(onClose))}>
        <input
          className="field"
          aria-label="Name"
          placeholder="Name"
          required
          value={newName}
          onChange={(event) => setNewName(event.target.value)}
        />
        <button type="submit" className="button">
          Rename
        </button>
      </form>

      <p className="muted small plain">
        Id <code>{sessionId}</code>
        {cwd && (
          <>
            <br />
            Folder <code>{cwd}</code>
          </>
        )}
      </p>

      <button type="button" className="button danger" onClick={() => action.run(remove)}>
        Delete session
      </button>
      <Problem error={action.error} />
    </Dialog>
  );
}
