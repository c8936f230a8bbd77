import { useConnectionState } from '@holdfast/react';
import { type ReactNode, useState } from 'react';
import { SessionPage } from '../sessions/session-page.js';
import { Sidebar } from '../sessions/sidebar.js';
import { StartPage } from '../sessions/start-page.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icon.js';
import { useHost } from './contexts.js';
import { useIsWaitingForStore } from './outage.js';
import { useRoute } from './route.js';

/** The list of sessions beside the page. On a narrow screen the list is a drawer. */
export function Layout(): ReactNode {
  const { sessionId, view } = useRoute();
  const { status } = useConnectionState(useHost());
  const isWaitingForStore = useIsWaitingForStore();
  const [isDrawerOpen, setDrawerOpen] = useState(false);

  const closeDrawer = (): void => setDrawerOpen(false);
  const menu = <IconButton icon="menu" label="Sessions" className="menu-button" onClick={() => setDrawerOpen(true)} />;

  return (
    <div className="layout">
      <Sidebar currentId={sessionId} />
      {isDrawerOpen && (
        <Dialog title="Sessions" className="drawer" onClose={closeDrawer}>
          <Sidebar currentId={sessionId} onChoose={closeDrawer} />
        </Dialog>
      )}

      <main className="page">
        {status === 'reconnecting' && (
          <p role="alert" className="banner">
            The connection was lost. Reconnecting… Your draft is kept.
          </p>
        )}
        {isWaitingForStore && (
          <p role="alert" className="banner">
            The server's store is failing, so your last change may not be stored yet. Trying again…
          </p>
        )}
        {sessionId === undefined ? (
          <StartPage menu={menu} />
        ) : (
          <SessionPage key={sessionId} sessionId={sessionId} view={view} menu={menu} />
        )}
      </main>
    </div>
  );
}
