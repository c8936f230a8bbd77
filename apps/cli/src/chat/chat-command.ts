import {
  createSessionBinder,
  type IInteractiveSession,
  type ISessionView,
  previewOf,
} from '@holdfast/interface/session';
import { MODEL_ADVICE } from '../models/choose-model.js';
import { DEMO_LABEL, DEMO_MODEL_ID } from '../models/demo-model.js';
import { EXIT, type TExitCode } from '../program/exit.js';
import type { IAgentFlags, ISessionFlags } from '../program/flags.js';
import { whenSignalled } from '../program/signals.js';
import { chooseSession } from '../setup/choose-session.js';
import { createCodingApp } from '../setup/coding-app.js';
import { openStore } from '../setup/store.js';
import { openTypedLines } from '../setup/typed-lines.js';
import { note } from '../terminal/output.js';
import { describeMessage } from '../terminal/transcript.js';
import { CHAT_HELP, PlainChat } from './plain-chat.js';

const RECAP_MESSAGES = 4;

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
  const app = await createCodingApp(store, flags, { ...choice, mayUseDemo: true });

  try {
    const first = await app.session(choice.options);
    const binding = await createSessionBinder(app).bind(first.getSessionId());
    await first.release();
    greet(binding.session);

    const plainChat = new PlainChat(binding, await openTypedLines(binding.session.getCwd()));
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
