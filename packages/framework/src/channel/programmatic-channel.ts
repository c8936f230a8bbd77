import {
  createError,
  type IAskRequestEvent,
  type ICommandInfo,
  type IInteractionChannel,
  type InteractionEvent,
  type IPermissionReply,
  type IPermissionRequestEvent,
  type IUiIntentEvent,
  type TDriverId,
  type TJson,
  type TLineHandler,
  type TPermissionAnswer,
} from '@holdfast/interface/session';
import { ScriptedAnswers } from './scripted-answers.js';

const UNSCRIPTED: IPermissionReply = { answer: 'deny', reason: 'Nobody is here to approve it.' };

/** How a channel in this process behaves. */
export interface IProgrammaticChannelOptions {
  driverId?: TDriverId;
  /** A prompt with no scripted answer is denied or dismissed, unless this says to `wait` for one. */
  unanswered?: 'refuse' | 'wait';
}

/** A channel for code in this process. It keeps what it is shown, and answers from a script. */
export class ProgrammaticInteractionChannel implements IInteractionChannel {
  readonly driverId: TDriverId | undefined;
  /** Everything that has been shown. */
  readonly events: InteractionEvent[] = [];
  /** What this channel's commands have asked it to show. */
  readonly intents: IUiIntentEvent[] = [];
  /** The session's commands. */
  commands: readonly ICommandInfo[] = [];
  /** Whether a turn is running or waiting. */
  isBusy = false;

  readonly #permissions: ScriptedAnswers<IPermissionReply>;
  readonly #answers: ScriptedAnswers<TJson>;
  readonly #idleWaiters: (() => void)[] = [];
  #handler: TLineHandler | undefined;

  constructor({ driverId, unanswered = 'refuse' }: IProgrammaticChannelOptions = {}) {
    this.driverId = driverId;
    this.#permissions = new ScriptedAnswers(unanswered === 'wait' ? undefined : UNSCRIPTED);
    this.#answers = new ScriptedAnswers<TJson>(unanswered === 'wait' ? undefined : null);
  }

  /** Hands over a message or a command. It resolves once the turn is stored or the command has run. */
  async submit(line: string): Promise<void> {
    if (this.#handler) return this.#handler(line);
    throw createError('wrong_state', 'This channel is on no session. Use attachChannel, or start its driver.');
  }

  /** Resolves when no turn is running or waiting. */
  async whenIdle(): Promise<void> {
    if (this.isBusy) await new Promise<void>((resolve) => this.#idleWaiters.push(resolve));
  }

  /** Scripts the answer to the next permission request that has none. */
  queuePermission(answer: TPermissionAnswer, reason?: string): void {
    this.#permissions.add({ answer, reason });
  }

  /** Scripts the answer to the next question that has none. */
  queueAnswer(answer: TJson): void {
    this.#answers.add(answer);
  }

  onLine(handler: TLineHandler): () => void {
    if (this.#handler) throw createError('wrong_state', 'This channel is already on a session. Detach it first.');

    this.#handler = handler;
    return () => {
      this.#handler = undefined;
    };
  }

  write(event: InteractionEvent): void {
    this.events.push(event);
  }

  setBusy(isBusy: boolean): void {
    this.isBusy = isBusy;
    if (!isBusy) for (const resolve of this.#idleWaiters.splice(0)) resolve();
  }

  setCommands(commands: readonly ICommandInfo[]): void {
    this.commands = commands;
  }

  askPermission(_request: IPermissionRequestEvent, signal: AbortSignal): Promise<IPermissionReply | undefined> {
    return this.#permissions.take(signal);
  }

  askQuestion(_question: IAskRequestEvent, signal: AbortSignal): Promise<TJson | undefined> {
    return this.#answers.take(signal);
  }

  showIntent(intent: IUiIntentEvent): void {
    this.intents.push(intent);
  }
}
