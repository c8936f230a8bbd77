import { previewOf } from '@holdfast/interface/log';
import { createSessionBinder, type IInteractiveSession, type ISessionView } from '@holdfast/interface/session';
import { CHAT_HELP, PlainChat } from '../chat/plain-chat.js';
import { MODEL_ADVICE } from '../models/choose-model.js';
import { DEMO_LABEL, DEMO_MODEL_ID } from '../models/demo-model.js';
import { EXIT, type TExitCode } from '../program/exit.js';
import { whenSignalled } from '../program/signals.js';
import { noteLeftWork } from '../setup/left-work.js';
import { outlastingOutages } from '../setup/outages.js';
import { openTypedLines } from '../setup/typed-lines.js';
import { note } from '../terminal/output.js';
import { describeMessages } from '../terminal/transcript.js';
import { canDraw, loadTerminalChat } from './load.js';
import type { ITerminalChatOptions } from './options.js';

const RECAP_MESSAGES = 4;
const DEMO_GREETING = `${DEMO_LABEL}\nType "help" to see its rules, or use a real model:\n  ${MODEL_ADVICE}`;

/** Where a chat takes place. */
export interface IConverseOptions extends Pick<ITerminalChatOptions, 'host' | 'remote' | 'listFiles'> {
  /** Whether the session was made for this chat and nobody else can have it open, so that it can go if unused. */
  isDisposable?: boolean;
  /** Something to suggest as the chat opens, unless the demo's greeting takes its place. */
  offer?: string;
  /** Is told which session the person left the chat in, unless that has gone. */
  onLeave?(view: ISessionView): void;
}

function greetPlainly(view: ISessionView, greeting: string | undefined): void {
  note(`Session ${view.sessionId} in ${view.cwd}`);
  note(`Model ${view.model?.id}, ${view.permissionMode} mode. ${CHAT_HELP}`);
  if (greeting) note(greeting);

  for (const text of describeMessages(view.messages.slice(-RECAP_MESSAGES))) note(`\n${text}`);
  for (const { input } of view.queue) note(`\nQueued: ${previewOf(input)}`);
  note('');
}

function isUnused({ name, stats, messages, isRunning, queue, tasks }: ISessionView): boolean {
  return name === undefined && !isRunning && stats.turnCount + messages.length + queue.length + tasks.length === 0;
}

/** Chats in a session of any host until the person leaves: drawn where that can be done, and plain elsewhere. */
export async function converse(first: IInteractiveSession, options: IConverseOptions): Promise<TExitCode> {
  const { host, isDisposable } = options;
  const binding = await createSessionBinder(outlastingOutages(host)).bind(first.getSessionId());
  await first.release();

  const opening = binding.session.getState();
  const greeting = opening.model?.id === DEMO_MODEL_ID ? DEMO_GREETING : options.offer;
  const history = await openTypedLines(opening.cwd);

  if (!canDraw()) greetPlainly(opening, greeting);
  const chat = canDraw()
    ? await loadTerminalChat({ ...options, binding, greeting, history })
    : new PlainChat(binding, history);

  void whenSignalled(['SIGTERM', 'SIGHUP']).then((signal) => chat.leave(EXIT[signal]));
  const visited = new Set([opening.sessionId]);
  binding.onSwitch((session) => visited.add(session.getSessionId()));
  const exitCode = await chat.run();

  // A session that the person switched away from has gone on working, and ends with this process too.
  for (const sessionId of options.remote ? [] : visited) await noteLeftWork(host, sessionId);

  // An empty session would only hide the last real one from --continue.
  const view = binding.session.getState();
  if (isDisposable && view.sessionId === opening.sessionId && isUnused(view)) {
    await host.deleteSession(view.sessionId);
  } else {
    note(`To come back, use --continue or --session ${view.sessionId}`);
    options.onLeave?.(view);
  }

  return exitCode;
}
