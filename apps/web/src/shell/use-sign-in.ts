import { connectWebSocket, type IRemoteHost } from '@holdfast/transport-ws/client';
import { useEffect, useState } from 'react';
import { noteWait } from './outage.js';

/** Where signing in stands. */
export type TSignIn =
  { status: 'connecting' } | { status: 'connected'; host: IRemoteHost } | { status: 'failed'; error: unknown };

/** Connects to the server that gave this page. It fails if the token is refused, now or after a restart. */
export function useSignIn(token: string): TSignIn {
  const [signIn, setSignIn] = useState<TSignIn>({ status: 'connecting' });

  useEffect(() => {
    let isWanted = true;

    function show(next: TSignIn): void {
      if (isWanted) setSignIn(next);
    }

    function follow(host: IRemoteHost): IRemoteHost {
      host.onConnectionChange((state) => state.status === 'closed' && show({ status: 'failed', error: state.error }));
      show({ status: 'connected', host });
      return host;
    }

    const connected = connectWebSocket(new URL('.', location.href), { token, outages: { onWait: noteWait } }).then(
      follow,
      (error: unknown) => show({ status: 'failed', error }),
    );

    return () => {
      isWanted = false;
      connected.then((host) => host?.close()).catch(console.error);
    };
  }, [token]);

  return signIn;
}
