import { describeWithdrawn, isWritten } from '@holdfast/interface/log';
import {
  attachChannel,
  type IAskRequestEvent,
  type ICommandInfo,
  type IInteractionChannel,
  type InteractionEvent,
  type IPermissionReply,
  type IPermissionRequestEvent,
  type ISessionBinding,
  type ITurn,
  type IUiIntentEvent,
  isHoldfastError,
  isSessionChangeRefusal,
  messageOf,
  readBuiltInIntent,
  type TJson,
  type TLineHandler,
  type TPrompt,
  type TSessionEvent,
} from '@holdfast/interface/session';
import { type IOffer, offersFor } from '../approvals/offers.js';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { ITypedLines } from '../setup/typed-lines.js';
import { note } from '../terminal/output.js';
import { createDriverId } from './driver.js';
import { LineReader } from './line-reader.js';
import { labelOf, parseAnswer, showPrompt, takeDecision } from './prompts.js';
import { ReplyPrinter } from './reply-printer.js';
import { UnseenMessages } from './unseen-messages.js';

/** The keys and commands. */
export const CHAT_HELP =
  '/help lists the commands. Ctrl-C stops a turn. Ctrl-D or /exit leaves, and the session is kept.';

const LEAVING = /^\s*\/(exit|quit)\s*$/;

/** After one of these the session takes nothing more. */
const FATAL_CODES = [
  'session_closed',
  'session_suspended',
  'session_not_found',
  'store_failed',
  'outcome_unknown',
  'disconnected',
];

/** A chat, line by line, for a terminal or a pipe. */
export class PlainChat implements IInteractionChannel {
  readonly driverId = createDriverId();

  readonly #unseen = new UnseenMessages(this.driverId);
  readonly #lines: LineReader;
  readonly #printer = new ReplyPrinter(this.driverId);
  #exitCode: TExitCode = EXIT.success;
  #isOver = false;
  #isBusy = false;
  #isStopping = false;
  #handler: TLineHandler | undefined;
  #typing: AbortController | undefined;
  /** The line that the session has not yet taken or refused. */
  #sending: string | undefined;
  #nextSessionId: string | undefined;
  #wake: (() => void) | undefined;

  constructor(
    private readonly binding: ISessionBinding,
    private readonly typed?: ITypedLines,
  ) {
    this.#lines = new LineReader(
      () => this.#interrupt(),
      (error) => this.#refuseInput(error),
      typed?.earlier,
    );
  }

  /** Runs until the person leaves. Unfinished work and open prompts come before anything new. */
  async run(): Promise<TExitCode> {
    const interrupt = (): void => this.#interrupt();
    process.on('SIGINT', interrupt);

    let detach = attachChannel(this.binding.session, this);
    const stopFollowing = this.binding.onSwitch((session) => {
      detach();
      note(`Now in session ${session.getSessionId()}, ${session.getPermissionMode()} mode.`);
      detach = attachChannel(session, this);
    });

    try {
      await this.#printer.recall(this.binding.session);
      while (!this.#isOver) await this.#step();
      return this.#exitCode;
    } finally {
      stopFollowing();
      detach();
      process.off('SIGINT', interrupt);
      this.#lines.close();
    }
  }

  /** Leaves the chat, and ends nothing in the session. */
  leave(exitCode: TExitCode = this.#exitCode): void {
    this.#exitCode = exitCode;
    this.#isOver = true;
    this.#lines.close();
    this.#wake?.();
  }

  onLine(handler: TLineHandler): () => void {
    this.#handler = handler;
    return () => {
      this.#handler = undefined;
    };
  }

  write(event: InteractionEvent): void {
    const code = event.type === 'error' ? event.error.code : undefined;

    // These two are shown from the session's own events, and stopping lists what it has withdrawn.
    if (code === 'turn_stopped' || code === 'file_left_out' || (this.#isStopping && code === 'turn_not_run')) return;

    this.#printer.show(event);
    if (event.type === 'command-result' && event.name === 'help') note(CHAT_HELP);
    if (event.type !== 'error' || this.#isOver) return;

    const isRefusal = event.turnId === undefined || event.error.details?.reason === 'dropped';
    if (isRefusal && this.#sending !== undefined) this.#lines.restore([this.#sending]);

    // A person has seen a turn fail and goes on, but a script needs to be told.
    if (event.turnId !== undefined && !process.stdin.isTTY) this.#exitCode = EXIT.failure;
    if (event.turnId === undefined && FATAL_CODES.includes(event.error.code)) this.leave(EXIT.failure);
  }

  onSessionEvent(event: TSessionEvent): void {
    this.#printer.showProgress(event, this.binding.session);
    if (event.type === 'prompt_resolved') this.#wake?.();

    const refused = this.#unseen.see(event);
    if (refused) this.#lines.restore([refused.input]);
  }

  setBusy(isBusy: boolean): void {
    this.#isBusy = isBusy;
    if (isBusy) this.#typing?.abort();
    this.#wake?.();
  }

  setCommands(commands: readonly ICommandInfo[]): void {
    this.#lines.completions = [...commands.map(({ name }) => `/${name}`), '/exit'];
  }

  askPermission(request: IPermissionRequestEvent, signal: AbortSignal): Promise<IPermissionReply | undefined> {
    const offers = offersFor(request, this.binding.session);
    return this.#ask(request, signal, (line) => takeDecision(line, offers), offers);
  }

  askQuestion(question: IAskRequestEvent, signal: AbortSignal): Promise<TJson | undefined> {
    return this.#ask(question, signal, (line) => parseAnswer(line, question));
  }

  showIntent(event: IUiIntentEvent): void {
    const known = readBuiltInIntent(event);
    if (known?.intent === 'switch_session') this.#nextSessionId = known.data.sessionId;
  }

  #step(): Promise<void> {
    if (this.#nextSessionId !== undefined) return this.#switchTo(this.#nextSessionId);

    const isWaiting = this.#isBusy || this.#isStopping || this.binding.session.getOpenPrompts().length > 0;
    return isWaiting ? this.#nextChange() : this.#takeLine();
  }

  #nextChange(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  async #takeLine(): Promise<void> {
    this.#typing = new AbortController();
    const { signal } = this.#typing;
    const line = await this.#lines.read('> ', { signal });

    if (line === undefined && signal.aborted) return;
    if (line === undefined || LEAVING.test(line)) return this.leave();
    this.typed?.remember(line);

    // A command may take long, and the person can leave meanwhile.
    this.#sending = line;
    void this.#handler?.(line).then(() => {
      this.#sending = undefined;
      this.#wake?.();
    });
    while (this.#sending !== undefined && !this.#isOver) await this.#nextChange();
  }

  async #switchTo(sessionId: string): Promise<void> {
    this.#nextSessionId = undefined;

    try {
      await this.binding.switchSession(sessionId);
      await this.#printer.recall(this.binding.session);
    } catch (error) {
      if (!isSessionChangeRefusal(error)) throw error;
      note(`${error.message} This is still session ${this.binding.session.getSessionId()}.`);
    }
  }

  async #ask<TAnswer>(
    prompt: TPrompt,
    signal: AbortSignal,
    parse: (line: string) => TAnswer | Promise<TAnswer>,
    offers: IOffer[] = [],
  ): Promise<TAnswer | undefined> {
    this.#typing?.abort();
    showPrompt(prompt, offers);
    await this.#lines.waitForQuiet(signal);

    while (!this.#isOver) {
      const line = await this.#lines.read(labelOf(prompt, offers), { isAnswer: true, signal });
      if (signal.aborted) break;

      try {
        if (line !== undefined && !LEAVING.test(line)) return await parse(line.trim());
        this.leave();
      } catch (error) {
        if (!(error instanceof UsageError || isHoldfastError(error))) throw error;
        note(error.message);
      }
    }
    return undefined;
  }

  #refuseInput(error: Error): void {
    note(error.message);
    this.leave(EXIT.usage);
  }

  #interrupt(): void {
    const { turn, isCompacting } = this.binding.session.getState();
    const isWorking = turn !== undefined || isCompacting || this.#isBusy;

    if (isWorking && !this.#isStopping) void this.#stop(turn?.turnId);
    else if (!process.stdin.isTTY || (!isWorking && !this.#lines.discardDraft())) this.leave(EXIT.SIGINT);
    else if (!isWorking) this.#typing?.abort();
  }

  /** Nothing that waited is sent, whether the session had it or it was typed during the turn. */
  async #stop(turnId: string | undefined): Promise<void> {
    const typedAhead = this.#lines.takeEarly();
    let withdrawn: ITurn[] = [];

    this.#isStopping = true;
    try {
      ({ withdrawn } = await this.binding.session.stop({ turnId }));
    } catch (error) {
      note(messageOf(error));
    }

    for (const turn of withdrawn) note(describeWithdrawn(turn));
    for (const line of typedAhead) note(`Not sent: ${line}`);
    this.#lines.restore([...withdrawn.filter(isWritten).map(({ input }) => input), ...typedAhead]);

    this.#isStopping = false;
    if (!process.stdin.isTTY) this.leave(EXIT.SIGINT);
    this.#wake?.();
  }
}
