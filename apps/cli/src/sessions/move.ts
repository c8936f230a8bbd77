import { moveSession } from '@holdfast/mobility';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IOutputFlags, IStoreFlags } from '../program/flags.js';
import { openStore, storeFolder } from '../setup/store.js';
import { storeKeys } from '../setup/store-keys.js';
import { print, printJson } from '../terminal/output.js';

type TFlags = IStoreFlags & IOutputFlags & { to: string };

/** `holdfast sessions move`. */
export async function moveToStore(flags: TFlags, sessionId: string): Promise<TExitCode> {
  const destination = { store: flags.to };
  const folder = storeFolder(destination);
  if (folder === storeFolder(flags)) throw new UsageError('--to names the store that the session is in. Name another.');

  const stores = { from: openStore(flags), to: openStore(destination, storeKeys().destination) };
  const report = await moveSession(sessionId, stores);

  if (flags.output !== 'text') printJson(report);
  else if (report.status === 'already_there') print(`Session "${sessionId}" is already in ${folder}.`);
  else print(`Moved session "${sessionId}" to ${folder}.`);
  return EXIT.success;
}
