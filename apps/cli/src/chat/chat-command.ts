import {
  createSessionBinder,
  type IInteractiveSession,
  type ISessionView,
  previewOf,
  READS,
} from '@holdfast/interface/session';
import { MODEL_ADVICE } from '../models/choose-model.js';
import { DEMO_LABEL, DEMO_MODEL_ID } from '../models/demo-model.js';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { whenSignalled } from '../program/signals.js';
import { chooseSession, type ISessionChoice } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { openStore } from '../setup/store.js';
import { note } from '../terminal/output.js';
import { describeMessage } from '../terminal/transcript.js';
import { CHAT_HELP, PlainChat } from './plain-chat.js';

const RECAP_MESSAGES = 4;

/** The demo model must not take over work that a real one began, nor stand in for a server that was named. */
function fallbackModel({ stored }: ISessionChoice, { baseUrl }: IAgentFlags): string {
  if (baseUrl !== undefined) throw new UsageError(`--base-url needs a model. ${MODEL_ADVICE}`);

  const view = stored && READS.getState(stored);
  if (!view?.model || view.model.id === DEMO_MODEL_ID) return DEMO_MODEL_ID;

  const { id } = view.model;
  throw new UsageError(`Session "${view.sessionId}" last used ${id}. Pass --model ${id}, or another, to go on.`);
}

function greet(session: IInteractiveSession): void {
  const { sessionId, cwd, model, permissionMode, messages, queue } = session.getState();

  note(`Session ${sessionId} in ${cwd}`);
  note(`Model ${model?.id}, ${permissionMode} mode. ${CHAT_HELP}`);
  if (model?.id === DEMO_MODEL_ID)
    note(`${DEMO_LABEL}\nType "help" to see its rules, or use a real model:\n  ${MODEL_ADVICE}`);

  for (const message of messages.slice(-RECAP_MESSAGES)) note(`\n${describeMessage(message)}`);
  for (const { input } of queue) note(`\nQueued: ${previewOf(input)}`);
  note('');
}

function isUnused({ name, stats, isRunning, queue }: ISessionView): boolean {
  return name === undefined && stats.turnCount === 0 && !isRunning && queue.length === 0;
}

/** `holdfast`: the chat. */
export async function chat(flags: IAgentFlags & ISessionFlags): Promise<TExitCode> {
  const store = openStore(flags);
  const choice = await chooseSession(store, flags);
  const app = await createCodingApp(store, { ...flags, model: flags.model || fallbackModel(choice, flags) });

  try {
    const first = await app.session(choice.options);
    const binding = await createSessionBinder(app).bind(first.getSessionId());
    await first.release();
    greet(binding.session);

    const plainChat = new PlainChat(binding);
    void whenSignalled(['SIGTERM', 'SIGHUP']).then((signal) => plainChat.leave(EXIT[signal]));
    const exitCode = await plainChat.run();

    // An empty session would only hide the last real one from --continue.
    const view = binding.session.getState();
    const isNew = !choice.stored && view.sessionId === first.getSessionId();
    if (isNew && isUnused(view)) await app.deleteSession(view.sessionId);
    else note(`To come back, use --continue or --session ${view.sessionId}`);

    return exitCode;
  } finally {
    await app.close();
  }
}
