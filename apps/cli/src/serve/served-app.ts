import type { IApp } from '@holdfast/framework';
import type { IInteractiveSessionStore } from '@holdfast/interface/session';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { workingFolder } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { withSessionDefaults } from './session-defaults.js';

/** All that a served app is made from. */
export type TServedFlags = IAgentFlags & Pick<ISessionFlags, 'cwd'>;

/** The app that `run` would use in this folder, with a server's defaults for new sessions. */
export async function createServedApp(store: IInteractiveSessionStore, flags: TServedFlags): Promise<IApp> {
  const cwd = workingFolder(flags.cwd);
  const app = await createCodingApp(store, flags, { options: { cwd } });

  return { ...app, ...withSessionDefaults(app, cwd) };
}
