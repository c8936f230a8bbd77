import { createApp } from '@holdfast/framework';
import { createError, messageOf } from '@holdfast/interface/session';
import { serveAcp } from '@holdfast/transport-acp';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IAgentFlags } from '../program/flags.js';
import { whenSignalled } from '../program/signals.js';
import { openStore } from '../setup/store.js';
import { note } from '../terminal/output.js';
import { SessionApps } from './session-apps.js';

/** Gives a mistake in the settings a code, without which the editor would not be told what it is. */
function forEditor(error: unknown): never {
  throw error instanceof UsageError ? createError('invalid_argument', error.message, { cause: error }) : error;
}

/** `holdfast acp`: an agent for the editor that started it, until the input ends or a signal comes. */
export async function acp(flags: IAgentFlags): Promise<TExitCode> {
  await using store = await openStore(flags);
  const apps = new SessionApps(store, flags);
  const catalogue = createApp({ store });

  const stop = new AbortController();
  void whenSignalled().then(() => stop.abort());

  await serveAcp(catalogue, {
    agentInfo: { name: 'holdfast', title: 'Holdfast', version: manifest.version },
    hostFor: (request) => apps.hostFor(request).catch(forEditor),
    onRelease: (sessionId) => apps.release(sessionId),
    onError: (error) => note(messageOf(error)),
    signal: stop.signal,
  }).finally(() => catalogue.close());

  return EXIT.success;
}
