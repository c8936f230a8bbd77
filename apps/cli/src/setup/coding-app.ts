import { createApp, type IApp, type ILogger } from '@holdfast/framework';
import { type IInteractiveSessionStore, messageOf } from '@holdfast/interface/session';
import { codingTools } from '@holdfast/workspace';
import { chooseModel } from '../models/choose-model.js';
import type { IAgentFlags } from '../program/flags.js';
import { note } from '../terminal/output.js';
import { checkRules } from './check-rules.js';
import { homeFolder, storeFolder } from './store.js';

const INSTRUCTIONS =
  "You are a coding agent in the user's terminal. Use the tools to look before you answer and to check what you " +
  'change. Keep replies short, and say plainly what you could not do.';

function log(message: string, ...details: unknown[]): void {
  note([message, ...details.map(messageOf)].join(' '));
}

const logger: ILogger = {
  debug: (message, ...details) => process.env.HOLDFAST_DEBUG && log(message, ...details),
  warn: log,
  error: log,
};

function toMilliseconds(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : seconds * 1000;
}

/** Puts the parts together. The flags become the app's options, not a session's, so they end with the process. */
export async function createCodingApp(store: IInteractiveSessionStore, flags: IAgentFlags): Promise<IApp> {
  const { allow = [], deny = [] } = flags;
  const extensions = [codingTools({ protectedFolders: [homeFolder(), storeFolder(flags)] })];

  checkRules('--allow', allow, extensions);
  checkRules('--deny', deny, extensions);

  return createApp({
    store,
    logger,
    model: await chooseModel(flags),
    instructions: INSTRUCTIONS,
    extensions,
    permissions: { allow, deny },
    permissionMode: flags.mode,
    maxRetries: flags.maxRetries,
    firstByteTimeoutMs: toMilliseconds(flags.firstByteTimeout),
    idleTimeoutMs: toMilliseconds(flags.idleTimeout),
  });
}
