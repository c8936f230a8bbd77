import { parseCommandLine } from '@holdfast/interface/command';
import {
  type IAttachment,
  isHoldfastError,
  isTurnNotRunError,
  readBuiltInIntent,
  type TBuiltInIntent,
} from '@holdfast/interface/session';
import { commandBlock } from '../transcript/blocks.js';
import type { Chat } from './chat.js';
import { OWN_COMMANDS } from './own-commands.js';
import { pick } from './pickers.js';

/** Whatever goes wrong, the text and its files go back into the editor. */
function keepingText(chat: Chat, text: string, work: () => Promise<unknown>, files: IAttachment[] = []): void {
  chat.attempt(async () => {
    try {
      await work();
    } catch (error) {
      chat.composer.restore(text, files);
      throw error;
    }
  });
}

async function obey(chat: Chat, { intent, data }: TBuiltInIntent): Promise<void> {
  if (intent === 'switch_session') return void (await chat.options.binding.switchSession(data.sessionId));

  const choices = data.choices.map(({ line, ...choice }) => ({ ...choice, choose: () => runCommand(chat, line) }));
  pick(chat, data.title, choices);
}

/** A command that offers a picker ends its text with the same choices, for surfaces that have none. */
function withoutChoices(text: string, intents: readonly TBuiltInIntent[]): string {
  const title = intents.flatMap(({ intent, data }) => (intent === 'pick' ? [data.title] : []))[0];
  const start = title === undefined ? -1 : text.lastIndexOf(`${title}:`);
  return start < 0 ? text : text.slice(0, start).trim();
}

/** Intents wait for their command to end, as a switch of sessions would cut it off. */
async function executeCommand(chat: Chat, line: string): Promise<void> {
  const { session, driverId, activity, transcript } = chat;
  const intents: TBuiltInIntent[] = [];

  const stop = session.subscribe((event) => {
    const intent = event.type === 'ui_intent' && event.driverId === driverId && readBuiltInIntent(event);
    if (intent) intents.push(intent);
  });
  const { text } = await activity.during(line, session.executeCommand(line, { driverId })).finally(stop);

  const result = withoutChoices(text, intents);
  if (result) transcript.add(commandBlock(line, result));
  for (const intent of intents) await obey(chat, intent);
}

/** Runs a slash command of the session. */
export function runCommand(chat: Chat, line: string): void {
  keepingText(chat, line, () => executeCommand(chat, line));
}

async function queue({ session, driverId }: Chat, text: string, attachments: IAttachment[]): Promise<void> {
  const { completed } = await session.submit(text, { attachments, driverId });

  // A turn that finds the queue full is never stored, so only its handle tells of it. Other ends have their events.
  const [outcome] = await Promise.allSettled([completed]);
  const error: unknown = outcome.status === 'rejected' && outcome.reason;
  if (isTurnNotRunError(error) && error.reason === 'dropped') throw error;
}

async function steer(chat: Chat, text: string, attachments: IAttachment[]): Promise<void> {
  try {
    await chat.session.inject(text, { attachments, driverId: chat.driverId });
  } catch (error) {
    if (!isHoldfastError(error, 'session_idle')) throw error;
    await queue(chat, text, attachments);
  }
}

function deliver(chat: Chat, text: string, isSteering: boolean): void {
  const { session, driverId, activity, composer } = chat;

  if (parseCommandLine(text)) {
    runCommand(chat, text);
  } else if (text.startsWith('!')) {
    keepingText(chat, text, () =>
      activity.during(text, session.executeBash(text.slice(1).trim(), undefined, { driverId })),
    );
  } else {
    const files = composer.files.splice(0);
    keepingText(chat, text, () => (isSteering ? steer : queue)(chat, text, files), files);
  }
}

/** Sends what is in the editor: a message, a command, a shell line, or the new text of a queued turn. */
export function sendDraft(chat: Chat, { isSteering = false } = {}): void {
  const { composer, session } = chat;
  const { text, editedTurnId } = composer;
  if ((text.trim() === '' && composer.files.length === 0) || text === '!') return;

  const own = OWN_COMMANDS.find(({ name }) => text.trim() === `/${name}`);
  if (!own && !chat.isReachable) {
    const reason = chat.connection.status === 'connected' ? 'this session is closed' : 'there is no connection';
    chat.hint = `Not sent, as ${reason}. Your text is kept.`;
    return;
  }

  composer.take();
  if (text.trim() !== '') chat.options.history?.remember(text);

  if (own) keepingText(chat, text, async () => own.run(chat));
  else if (editedTurnId) keepingText(chat, text, () => session.updateTurn(editedTurnId, text));
  else deliver(chat, text, isSteering);
}
