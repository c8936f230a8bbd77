import { toErrorData } from '../../base/errors.js';
import { isBlank } from '../../base/text.js';
import { type ICommandInfo, parseCommandLine } from '../../command/command-info.js';
import type { TSessionEvent } from '../contract/events.js';
import type { IInteractiveSession } from '../contract/session.js';
import { callSafely, type TReportError } from '../link/listeners.js';
import { OWNER_DRIVER_ID } from '../log/messages.js';
import { isTurnNotRunError } from '../log/turns.js';
import type { IInteractionChannel, InteractionEvent } from './channel.js';
import { createLineOrder } from './line-order.js';
import { createPromptRelay } from './relay-prompts.js';
import { createTranslator } from './translate-events.js';

/** How to attach a channel. */
export interface IAttachChannelOptions {
  /** Gets what the channel throws while it shows something. It is `console.error` unless given. */
  onError?: TReportError;
}

function pendingTurnIds(session: IInteractiveSession): string[] {
  const { turn, queue } = session.getState();
  return [...(turn ? [turn] : []), ...queue].map(({ turnId }) => turnId);
}

/** Waits for a turn to end in any way. It rejects only if the session was lost first. */
async function endOf(session: IInteractiveSession, turnId: string): Promise<void> {
  try {
    await (await session.getTurn(turnId)).completed;
  } catch (error) {
    if (pendingTurnIds(session).includes(turnId)) throw error;
  }
}

async function runLine(session: IInteractiveSession, line: string, driverId: string): Promise<InteractionEvent[]> {
  const command = parseCommandLine(line);
  if (command) {
    const { text } = await session.executeCommand(line, { driverId });
    return [{ type: 'command-result', name: command.name, text }];
  }

  const { turnId, completed } = await session.submit(line, { driverId });
  if (pendingTurnIds(session).includes(turnId)) return [];

  // A dropped turn is never stored, so only its handle tells of it. Any other outcome comes as an event.
  const error = await completed.then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  const isDropped = isTurnNotRunError(error) && error.reason === 'dropped';
  return isDropped ? [{ type: 'error', error: toErrorData(error), turnId }] : [];
}

/** Puts a surface on any session, local or remote, until the returned function is called. */
export function attachChannel(
  session: IInteractiveSession,
  channel: IInteractionChannel,
  { onError = console.error }: IAttachChannelOptions = {},
): () => void {
  const { driverId = OWNER_DRIVER_ID } = channel;
  const translator = createTranslator(() => session.getState().reply);
  const prompts = createPromptRelay(session, channel, showError);
  const inOrder = createLineOrder();
  const told: { isBusy?: boolean; commands?: readonly ICommandInfo[] } = {};
  let followedTurnId: string | undefined;
  let isAttached = true;
  let isLost = false;

  function write(events: readonly InteractionEvent[]): void {
    for (const event of events) callSafely(onError, () => channel.write(event));
  }

  function showError(error: unknown): void {
    write([{ type: 'error', error: toErrorData(error) }]);
  }

  function setBusy(isBusy: boolean): void {
    if (told.isBusy === isBusy) return;
    told.isBusy = isBusy;
    callSafely(onError, () => channel.setBusy(isBusy));
  }

  function lose(error: unknown): void {
    if (!isAttached || isLost) return;

    isLost = true;
    prompts.stop();
    showError(error);
    setBusy(false);
  }

  function update(): void {
    if (!isAttached || isLost) return;

    const commands = session.listCommands();
    if (commands !== told.commands) callSafely(onError, () => channel.setCommands(commands));
    told.commands = commands;

    // Only a handle tells of a session that is lost, or of a turn that ended while the connection was down.
    const [turnId] = pendingTurnIds(session);
    if (turnId !== undefined && turnId !== followedTurnId) endOf(session, turnId).then(update, lose);
    followedTurnId = turnId;

    setBusy(turnId !== undefined);
    prompts.update();
  }

  function see(event: TSessionEvent): void {
    write(translator.translate(event));
    callSafely(onError, () => channel.onSessionEvent?.(event));

    if (event.type === 'ui_intent' && event.driverId === driverId)
      callSafely(onError, () => channel.showIntent?.(event));

    // The state is that after the whole commit, so the surface hears of it after the commit's last event.
    if ('seq' in event && event.seq === session.getState().seq) update();
  }

  const stopLines = channel.onLine(async (line) => {
    if (!isBlank(line)) await inOrder(line, () => runLine(session, line, driverId).then(write, showError));
    update();
  });

  write(translator.catchUp());
  const stopEvents = session.subscribe(see);
  update();
  const stopPrompts = session.onPrompt(update);

  return () => {
    if (!isAttached) return;

    isAttached = false;
    for (const stop of [stopLines, stopEvents, stopPrompts, prompts.stop]) stop();
    setBusy(false);
  };
}
