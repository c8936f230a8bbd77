import {
  fromErrorData,
  type IInteractiveSession,
  type IOpenSessionOptions,
  type ISessionHost,
  type ISessionLink,
  sessionFromLink,
  type TSessionUpdate,
} from '@holdfast/interface/session';
import { useEffect, useMemo, useState } from 'react';

/** Where opening a session stands. It is `failed` also when an open session is closed or deleted. */
export type TOpenSession =
  | { status: 'opening' }
  | { status: 'open'; session: IInteractiveSession }
  | { status: 'failed'; error: unknown; retry(): void };

interface IRequest extends IOpenSessionOptions {
  host: Pick<ISessionHost, 'openSession'>;
  sessionId: string;
  attempt: number;
}

const OPENING: TOpenSession = { status: 'opening' };

/** The same link, which also tells `afterUpdate` of each update once its watcher has had it. */
function tapped(link: ISessionLink, afterUpdate: (update: TSessionUpdate) => void): ISessionLink {
  return {
    sessionId: link.sessionId,
    call: (operation, args, options) => link.call(operation, args, options),
    open: (sessionId) => link.open(sessionId),
    close: () => link.close(),
    watch: (listener, options) =>
      link.watch((update, state) => {
        listener(update, state);
        afterUpdate(update);
      }, options),
  };
}

/** Holds a session open until the returned function is called. */
function hold(
  { host, sessionId, mode }: IRequest,
  onOpen: (session: IInteractiveSession) => void,
  onFailure: (error: unknown) => void,
): () => void {
  let session: IInteractiveSession | undefined;

  function afterUpdate(update: TSessionUpdate): void {
    if (update.type === 'closed') onFailure(fromErrorData(update.error));
    // A state that replaces the old one raises no event. A new object makes every hook read again.
    if (update.type === 'state' && session) onOpen({ ...session });
  }

  async function open(): Promise<void> {
    session = await sessionFromLink(tapped(await host.openSession(sessionId, { mode }), afterUpdate));
    onOpen(session);
  }

  const opened = open().catch(onFailure);
  return () => void opened.then(() => session?.release()).catch(console.error);
}

/** Opens a session on any host, and releases it when the component unmounts or asks for another. */
export function useOpenSession(
  host: Pick<ISessionHost, 'openSession'>,
  sessionId: string,
  { mode }: IOpenSessionOptions = {},
): TOpenSession {
  const [attempt, setAttempt] = useState(0);
  const [answer, setAnswer] = useState<{ request: IRequest; result: TOpenSession }>();
  const request = useMemo(() => ({ host, sessionId, mode, attempt }), [host, sessionId, mode, attempt]);

  useEffect(() => {
    let isWanted = true;

    function show(result: TOpenSession): void {
      if (isWanted) setAnswer({ request, result });
    }

    const release = hold(
      request,
      (session) => show({ status: 'open', session }),
      (error) => show({ status: 'failed', error, retry: () => setAttempt(request.attempt + 1) }),
    );

    return () => {
      isWanted = false;
      release();
    };
  }, [request]);

  return answer?.request === request ? answer.result : OPENING;
}
