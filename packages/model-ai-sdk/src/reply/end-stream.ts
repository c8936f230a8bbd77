/** How long a server gets to end its response once the reply in it has finished. */
const LINGER_MS = 1000;

/** Ends a call whose reply has not finished. Its outcome is settled, so a failure to cancel changes nothing. */
export function hangUp(rest: AsyncIterator<unknown> | undefined, close: () => void): void {
  close();
  void Promise.allSettled([rest?.return?.()]);
}

/**
 * Reads what is left of a stream whose reply has finished, and then calls `close`. The end of a response can arrive
 * a moment after its last event, and a connection that is closed before then cannot serve the next call.
 */
export function linger(rest: AsyncIterator<unknown>, close: () => void): void {
  const timer = setTimeout(close, LINGER_MS);

  async function readToEnd(): Promise<void> {
    let next = await rest.next();
    while (!next.done) next = await rest.next();
  }

  function stop(): void {
    clearTimeout(timer);
    close();
  }

  // The reply is whole, so a failure now costs only the connection.
  readToEnd().then(stop, stop);
}
