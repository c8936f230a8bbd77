import type { TEntry } from '@holdfast/interface/log';
import { textOf } from '@holdfast/interface/model';
import { type ReactNode, useEffect, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { driverId } from '../shell/driver.js';
import { Problem } from '../ui/action.js';
import { storedText } from '../ui/stored-text.js';
import { putBack, type TStoredMessage } from './delivery.js';

interface IRefusal {
  seq: number;
  message: TStoredMessage;
}

/** This tab's messages that were stored but never joined the conversation, as when a hook blocks one. */
function refusalsIn(entries: readonly TEntry[]): IRefusal[] {
  const waiting = new Map<string, TStoredMessage>();
  const refusals: IRefusal[] = [];

  function refuse(id: string, seq: number): void {
    const message = waiting.get(id);
    if (message) refusals.push({ seq, message });
  }

  for (const entry of entries) {
    if (entry.type === 'turn_queued' && entry.driverId === driverId) waiting.set(entry.turnId, entry);
    if (entry.type === 'turn_updated' && waiting.has(entry.turnId))
      waiting.set(entry.turnId, { ...waiting.get(entry.turnId), input: entry.input });

    if (entry.type === 'turn_steered' && entry.message.driverId === driverId) {
      const attachments = entry.message.content.filter((part) => part.type === 'file');
      waiting.set(entry.message.id, { input: textOf(entry.message), attachments });
    }

    if (entry.type === 'user_message' && entry.turnId !== undefined) waiting.delete(entry.turnId);
    if (entry.type === 'steering_blocked') refuse(entry.messageId, entry.seq);
    if (entry.type === 'turn_end' && entry.outcome.status === 'failed') refuse(entry.turnId, entry.seq);
  }
  return refusals;
}

/** Puts each refused message back into the message box once, also if it was refused while the chat was not shown. */
export function RefusedMessages({ entries }: { entries: readonly TEntry[] }): ReactNode {
  const session = useCurrentSession();
  const [handledSeq] = useState(() => storedText('sessionStorage', `refused:${session.getSessionId()}`));
  const [error, setError] = useState<unknown>();

  useEffect(() => {
    for (const { seq, message } of refusalsIn(entries)) {
      if (seq <= Number(handledSeq.get())) continue;

      handledSeq.set(String(seq));
      putBack(session, [message]).catch(setError);
    }
  }, [session, entries, handledSeq]);

  return <Problem error={error} />;
}
