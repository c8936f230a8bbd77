import {
  fromErrorData,
  type IInteractiveSession,
  type IOpenSessionOptions,
  type ISessionHost,
  sessionFromLink,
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

/** Holds a session open until the returned function is called. */
function hold(
  { host, sessionId, mode }: IRequest,
  onOpen: (session: IInteractiveSession) => void,
  onFailure: (error: unknown) => void,
): () => void {
  let session: IInteractiveSession | undefined;

  async function open(): Promise<void> {
    session = await sessionFromLink(await host.openSession(sessionId, { mode }));
    session.on('closed', ({ error }) => onFailure(fromErrorData(error)));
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
