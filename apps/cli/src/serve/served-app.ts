import type { IApp } from '@holdfast/framework';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { workingFolder } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { openStore } from '../setup/store.js';

/** All that a served app is made from. */
export type TServedFlags = IAgentFlags & Pick<ISessionFlags, 'cwd'>;

/**
 * The app that `run` would use in this folder. Unless they say otherwise, new sessions work in that folder, and record
 * their requests for the inspector.
 */
export async function createServedApp(flags: TServedFlags): Promise<IApp> {
  const cwd = workingFolder(flags.cwd);
  const app = await createCodingApp(openStore(flags), flags, { options: { cwd } });

  return {
    ...app,
    createSession: (options, caller) =>
      app.createSession(
        { ...options, cwd: options?.cwd ?? cwd, recording: options?.recording ?? 'lightweight' },
        caller,
      ),
  };
}
