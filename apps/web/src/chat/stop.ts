import { describeWithdrawn, isWritten } from '@holdfast/interface/log';
import type { IInteractiveSession } from '@holdfast/interface/session';
import { putBack } from './delivery.js';
import { draftFor } from './draft.js';

/** Stops a turn and takes back all that waited for it. What people wrote goes to the message box, and the rest above it. */
export async function stopTurn(session: IInteractiveSession, turnId: string): Promise<void> {
  const { withdrawn } = await session.stop({ turnId });
  const draft = draftFor(session.getSessionId());

  for (const turn of withdrawn) if (!isWritten(turn)) draft.tell(describeWithdrawn(turn));
  await putBack(session, withdrawn.filter(isWritten));
}
