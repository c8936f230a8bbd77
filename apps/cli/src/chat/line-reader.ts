import { createInterface, type Interface } from 'node:readline';
import { createDecodingStream } from '../program/decode-text.js';
import { RECALLED_LINES } from '../setup/typed-lines.js';
import { note } from '../terminal/output.js';
import { Pause } from './pause.js';

/** How to read a line. */
export interface IReadOptions {
  /** At a terminal, a line that was finished earlier is not taken for it. */
  isAnswer?: boolean;
  /** Gives up on the line. */
  signal?: AbortSignal;
}

/** Lines from a terminal or a pipe. Those that come early are kept until they are asked for. */
export class LineReader {
  /** What Tab completes a line to, once it starts with a slash. */
  completions: readonly string[] = [];

  readonly #isTerminal = process.stdin.isTTY === true && process.stderr.isTTY === true;
  readonly #readline: Interface;
  readonly #early: string[] = [];
  /** Texts that go back into the line when a message is next asked for. */
  readonly #kept: string[] = [];
  #deliver: ((line: string | undefined) => void) | undefined;
  #hasEnded = false;

  constructor(onInterrupt: () => void, onError: (error: Error) => void, history: string[] = []) {
    const decoding = process.stdin.isTTY ? undefined : createDecodingStream();

    this.#readline = createInterface({
      input: decoding ? process.stdin.pipe(decoding) : process.stdin,
      output: this.#isTerminal ? process.stderr : undefined,
      terminal: this.#isTerminal,
      prompt: '',
      history,
      historySize: RECALLED_LINES,
      completer: (line: string) => [this.completions.filter((text) => line !== '' && text.startsWith(line)), line],
      crlfDelay: Number.POSITIVE_INFINITY,
    });

    this.#readline.on('line', (line) => (this.#deliver ? this.#deliver(line) : this.#early.push(line)));
    this.#readline.on('error', onError);
    this.#readline.on('SIGINT', onInterrupt);
    this.#readline.on('close', () => {
      if (decoding) process.stdin.unpipe(decoding).pause();
      this.#hasEnded = true;
      this.#giveUp();
    });
  }

  /** The next line, or nothing once the input has ended or the signal has fired. */
  async read(prompt: string, { isAnswer = false, signal }: IReadOptions = {}): Promise<string | undefined> {
    if (signal?.aborted) return undefined;

    const needsFreshLine = isAnswer && process.stdin.isTTY;
    const early = needsFreshLine ? undefined : this.#early.shift();
    const coming = early ?? this.#waitForLine(prompt, signal);
    if (!isAnswer && early === undefined) this.#writeKept();
    const line = await coming;

    const wasEchoed = this.#isTerminal && early === undefined;
    if (line !== undefined && !wasEchoed) note(prompt + line);
    return line;
  }

  /**
   * At a terminal, waits for a break in the typing. What is typed until then was meant for something else, so it is
   * kept for the message line, and is not sent.
   */
  async waitForQuiet(signal: AbortSignal): Promise<void> {
    if (!process.stdin.isTTY || this.#hasEnded || signal.aborted) return;

    const sentBefore = this.#early.length;

    await new Promise<void>((resolve) => {
      const pause = new Pause(() => {
        process.stdin.off('data', pause.start);
        this.#readline.off('close', pause.end);
        signal.removeEventListener('abort', pause.end);
        resolve();
      });

      process.stdin.on('data', pause.start);
      this.#readline.on('close', pause.end);
      signal.addEventListener('abort', pause.end);
      pause.start();
    });

    const typed = [...this.#early.splice(sentBefore), this.#takeDraft()].filter((text) => text.trim() !== '');
    if (typed.length > 0) note(`Typed before the question, so not taken as its answer: ${typed.join(' ')}`);
    this.#kept.push(...typed);
  }

  /** Puts texts back at a terminal, ahead of the line that is being typed. That has no room for line breaks. */
  restore(texts: readonly string[]): void {
    if (this.#isTerminal) this.#kept.unshift(...texts);
  }

  /** Takes the lines that were typed at a terminal and have not been read. */
  takeEarly(): string[] {
    return process.stdin.isTTY ? this.#early.splice(0).filter((line) => line.trim() !== '') : [];
  }

  /** Forgets the line that is being typed, and says whether there was one. */
  discardDraft(): boolean {
    return this.#takeDraft() !== '';
  }

  /** Ends the input, and gives the terminal back. */
  close(): void {
    this.#early.length = 0;
    this.#readline.close();
  }

  #waitForLine(prompt: string, signal: AbortSignal | undefined): Promise<string | undefined> {
    if (this.#hasEnded) return Promise.resolve(undefined);

    return new Promise((resolve) => {
      this.#deliver = (line) => {
        this.#deliver = undefined;
        this.#readline.setPrompt('');
        signal?.removeEventListener('abort', this.#giveUp);
        resolve(line);
      };

      signal?.addEventListener('abort', this.#giveUp);
      this.#readline.setPrompt(prompt);
      this.#readline.prompt(true);
    });
  }

  readonly #giveUp = (): void => {
    if (this.#deliver && this.#isTerminal) note('');
    this.#deliver?.(undefined);
  };

  #writeKept(): void {
    if (!this.#isTerminal || this.#hasEnded || this.#kept.length === 0) return;

    const texts = [...this.#kept.splice(0), this.#takeDraft()].filter(Boolean);
    this.#readline.write(texts.join(' ').replace(/\p{Cc}/gu, ' '));
  }

  #takeDraft(): string {
    const { line } = this.#readline;
    if (!this.#isTerminal || this.#hasEnded || line === '') return '';

    this.#readline.write(null, { ctrl: true, name: 'e' });
    this.#readline.write(null, { ctrl: true, name: 'u' });

    // On a dumb terminal those keys do nothing.
    if (this.#readline.line !== '') {
      Object.assign(this.#readline, { line: '', cursor: 0 });
      note('');
    }
    return line;
  }
}
