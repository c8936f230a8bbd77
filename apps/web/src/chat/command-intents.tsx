import { readBuiltInIntent } from '@holdfast/interface/session';
import { useSession, useSessionEvent } from '@holdfast/react';
import { type ReactNode, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { navigate } from '../shell/route.js';
import { PickDialog, type TPick } from './pick-dialog.js';

/** Does what a command asks of the tab that ran it: offers choices, or goes to another session. */
export function CommandIntents({ runCommand }: { runCommand(line: string): void }): ReactNode {
  const session = useCurrentSession();
  const plan = useSession(session, (state) => state.plan?.text);
  const [offer, setOffer] = useState<{ pick: TPick; plan?: string }>();

  // A choice such as "approve" was offered for the plan of that moment.
  const pick = offer?.plan === plan ? offer?.pick : undefined;

  useSessionEvent(session, 'ui_intent', (event) => {
    const asked = event.driverId === driverId ? readBuiltInIntent(event) : undefined;

    if (asked?.intent === 'pick') setOffer({ pick: asked.data, plan });
    if (asked?.intent === 'switch_session') navigate(asked.data);
  });

  return pick && <PickDialog pick={pick} runCommand={runCommand} onClose={() => setOffer(undefined)} />;
}
