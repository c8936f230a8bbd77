import { type ReactNode, useEffect, useState } from 'react';
import { useCurrentSession } from '../shell/contexts.js';
import { Problem } from '../ui/action.js';
import { Code } from '../ui/code.js';

const POLL_MS = 1000;
const SHOWN_LENGTH = 20_000;

/** The end of a task's log. It is read again each second while the task runs. */
export function TaskLog({ taskId, isRunning }: { taskId: string; isRunning: boolean }): ReactNode {
  const session = useCurrentSession();
  const [text, setText] = useState('');
  const [error, setError] = useState<unknown>();

  useEffect(() => {
    let isWanted = true;

    async function follow(): Promise<void> {
      let tail = '';
      let page = await session.readBackgroundTaskLog(taskId);

      while (isWanted) {
        tail = (tail + page.text).slice(-SHOWN_LENGTH);
        setText(tail);

        if (page.isAtEnd && !isRunning) return;
        if (page.isAtEnd) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
        if (isWanted) page = await session.readBackgroundTaskLog(taskId, { cursor: page.cursor });
      }
    }

    follow().catch((failure: unknown) => isWanted && setError(failure));
    return () => {
      isWanted = false;
    };
  }, [session, taskId, isRunning]);

  return error === undefined ? <Code text={text || 'No output yet.'} /> : <Problem error={error} />;
}
