import { messageOf } from '@holdfast/interface/session';
import { serveStdio } from '@holdfast/transport/stdio';
import { EXIT, type TExitCode } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import { createServedApp, type TServedFlags } from '../serve/served-app.js';
import { openStore } from '../setup/store.js';
import { note } from '../terminal/output.js';

/** `holdfast rpc`: JSON-RPC on standard input and output, until the input ends or a signal comes. */
export async function rpc(flags: TServedFlags): Promise<TExitCode> {
  await using store = await openStore(flags);
  const app = await createServedApp(store, flags);
  const stop = new AbortController();
  const serving = serveStdio(app, { signal: stop.signal, onError: (error) => note(messageOf(error)) });

  try {
    await Promise.race([serving, whenSignalled()]);
  } finally {
    await app.close().finally(() => stop.abort());
  }

  await serving;
  return EXIT.success;
}
