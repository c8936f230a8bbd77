import type { TExitCode } from '../program/exit.js';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { chooseSession } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { openStore } from '../setup/store.js';
import { converse } from '../tui/converse.js';
import { listLocalFiles } from '../tui/editor/local-files.js';

/** `holdfast`: the chat. */
export async function chat(flags: IAgentFlags & ISessionFlags): Promise<TExitCode> {
  await using store = await openStore(flags);
  const choice = await chooseSession(store, flags);
  const app = await createCodingApp(store, flags, { ...choice, mayUseDemo: true, attended: true });

  try {
    const session = await app.session(choice.options);
    return await converse(session, { host: app, isDisposable: !choice.stored, listFiles: listLocalFiles });
  } finally {
    await app.close();
  }
}
