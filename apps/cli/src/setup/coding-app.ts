import { createApp, type IApp, type ILogger } from '@holdfast/framework';
import { type IInteractiveSessionStore, messageOf, ruleSchema } from '@holdfast/interface/session';
import { codingTools } from '@holdfast/workspace';
import { chooseModel } from '../models/choose-model.js';
import { UsageError } from '../program/exit.js';
import type { IAgentFlags } from '../program/flags.js';
import { note } from '../terminal/output.js';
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

function checkRules(flag: string, rules: string[] = []): string[] {
  for (const rule of rules) {
    const [issue] = ruleSchema.safeParse(rule).error?.issues ?? [];
    if (issue) throw new UsageError(`${flag}: ${issue.message}.`);
  }
  return rules;
}

function toMilliseconds(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : seconds * 1000;
}

/** Puts the parts together. The flags become the app's options, not a session's, so they end with the process. */
export async function createCodingApp(store: IInteractiveSessionStore, flags: IAgentFlags): Promise<IApp> {
  const permissions = { allow: checkRules('--allow', flags.allow), deny: checkRules('--deny', flags.deny) };

  return createApp({
    store,
    logger,
    model: await chooseModel(flags),
    instructions: INSTRUCTIONS,
    extensions: [codingTools({ protectedFolders: [homeFolder(), storeFolder(flags)] })],
    permissions,
    permissionMode: flags.mode,
    maxRetries: flags.maxRetries,
    firstByteTimeoutMs: toMilliseconds(flags.firstByteTimeout),
    idleTimeoutMs: toMilliseconds(flags.idleTimeout),
  });
}
