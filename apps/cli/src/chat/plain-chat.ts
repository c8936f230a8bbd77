import {
  type IInteractiveSession,
  isBlank,
  isHoldfastError,
  messageOf,
  type TPrompt,
} from '@holdfast/interface/session';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import { note } from '../terminal/output.js';
import { LineReader } from './line-reader.js';
import { answerPrompt, labelOf, showPrompt } from './prompts.js';
import { ReplyPrinter } from './reply-printer.js';

/** The keys and commands. */
export const CHAT_HELP = 'Ctrl-C stops a turn. Ctrl-D or /exit leaves, and the session is kept.';

/** A chat on one session, line by line, for a terminal or a pipe. */
export class PlainChat {
  readonly #lines = new LineReader(() => this.#interrupt());
  #exitCode: TExitCode = EXIT.success;
  #isOver = false;
  #wake: (() => void) | undefined;

  constructor(private readonly session: IInteractiveSession) {}

  /** Runs until the person leaves. Unfinished work and open prompts come before anything new. */
  async run(): Promise<TExitCode> {
    const printer = new ReplyPrinter();
    const interrupt = (): void => this.#interrupt();

    process.on('SIGINT', interrupt);
    const unsubscribe = this.session.subscribe((event) => {
      printer.show(event);
      if (event.type === 'turn_end' && event.outcome.status === 'failed') this.#noteFailure();
      this.#wake?.();
    });

    try {
      while (!this.#isOver) await this.#step();
      return this.#exitCode;
    } finally {
      unsubscribe();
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

  #step(): Promise<void> {
    const { prompts, turn, queue } = this.session.getState();
    const pending = turn ?? queue[0];

    if (prompts[0]) return this.#ask(prompts[0]);
    return pending ? this.#follow(pending.turnId) : this.#takeMessage();
  }

  async #takeMessage(): Promise<void> {
    const line = await this.#lines.read('> ');
    const command = /^\/[a-z]+$/i.exec(line?.trim() ?? '')?.[0];

    if (line === undefined || command === '/exit' || command === '/quit') this.leave();
    else if (command) note(command === '/help' ? CHAT_HELP : `There is no command ${command}. ${CHAT_HELP}`);
    else if (!isBlank(line)) await this.session.submit(line).catch(noteIfRefused);
  }

  /** Waits until a turn ends or needs a person. */
  async #follow(turnId: string): Promise<void> {
    const { completed } = await this.session.getTurn(turnId);

    await new Promise<void>((resolve, reject) => {
      this.#wake = () => {
        if (this.#isOver || this.session.getOpenPrompts().length > 0) resolve();
      };
      this.#wake();

      // A turn's own failure has been shown. If it is still there, the session is what failed.
      completed.then(
        () => resolve(),
        (error: unknown) => (this.#isPending(turnId) ? reject(error) : resolve()),
      );
    });
  }

  async #ask(prompt: TPrompt): Promise<void> {
    const settled = new AbortController();
    this.#wake = () => {
      if (!this.session.getOpenPrompts().some(({ promptId }) => promptId === prompt.promptId)) settled.abort();
    };

    showPrompt(prompt);
    while (!settled.signal.aborted && !this.#isOver) {
      const line = await this.#lines.read(labelOf(prompt), { isAnswer: true, signal: settled.signal });
      if (settled.signal.aborted) return;

      if (line === undefined || line.trim() === '/exit') this.leave();
      else await answerPrompt(this.session, prompt, line).catch(noteIfRefused);
    }
  }

  #isPending(turnId: string): boolean {
    const { turn, queue } = this.session.getState();
    return turn?.turnId === turnId || queue.some((waiting) => waiting.turnId === turnId);
  }

  /** A person has seen the failure and gone on, but a script needs to be told. */
  #noteFailure(): void {
    if (!process.stdin.isTTY && !this.#isOver) this.#exitCode = EXIT.failure;
  }

  #interrupt(): void {
    const hadTyping = this.#lines.discardTyping();
    const isRunning = this.session.isRunning();

    if (isRunning) this.session.abort().catch((error: unknown) => note(messageOf(error)));
    if (!process.stdin.isTTY || !(isRunning || hadTyping)) this.leave(EXIT.SIGINT);
  }
}

/** What was typed is at fault, so the chat goes on. */
function noteIfRefused(error: unknown): void {
  const isRefusal =
    error instanceof UsageError || isHoldfastError(error, 'invalid_argument', 'too_large', 'prompt_settled');
  if (!isRefusal) throw error;

  note(error.message);
}
