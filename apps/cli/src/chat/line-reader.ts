import { createInterface, type Interface } from 'node:readline';
import { RECALLED_LINES } from '../setup/typed-lines.js';
import { note } from '../terminal/output.js';

/** How to read a line. */
export interface IReadOptions {
  /** At a terminal, what was typed before the question was shown is no answer to it. */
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
  #deliver: ((line: string | undefined) => void) | undefined;
  #hasEnded = false;

  constructor(onInterrupt: () => void, history: string[] = []) {
    this.#readline = createInterface({
      input: process.stdin,
      output: this.#isTerminal ? process.stderr : undefined,
      terminal: this.#isTerminal,
      prompt: '',
      history,
      historySize: RECALLED_LINES,
      completer: (line: string) => [this.completions.filter((text) => line !== '' && text.startsWith(line)), line],
      crlfDelay: Number.POSITIVE_INFINITY,
    });

    this.#readline.on('line', (line) => (this.#deliver ? this.#deliver(line) : this.#early.push(line)));
    this.#readline.on('SIGINT', onInterrupt);
    this.#readline.on('close', () => {
      this.#hasEnded = true;
      this.#giveUp();
    });
  }

  /** The next line, or nothing once the input has ended or the signal has fired. */
  async read(prompt: string, { isAnswer = false, signal }: IReadOptions = {}): Promise<string | undefined> {
    if (signal?.aborted) return undefined;

    const needsFreshLine = isAnswer && process.stdin.isTTY;
    if (needsFreshLine) this.#eraseDraft();

    const early = needsFreshLine ? undefined : this.#early.shift();
    const line = early ?? (await this.#waitForLine(prompt, signal));

    const wasEchoed = this.#isTerminal && early === undefined;
    if (line !== undefined && !wasEchoed) note(prompt + line);
    return line;
  }

  /** Forgets whatever was typed and has not been read, and says whether there was any. */
  discardTyping(): boolean {
    if (!this.#isTerminal) return false;

    const hadAny = this.#readline.line !== '' || this.#early.length > 0;
    this.#early.length = 0;
    this.#eraseDraft();
    return hadAny;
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

  #eraseDraft(): void {
    if (!this.#isTerminal || this.#hasEnded || this.#readline.line === '') return;

    this.#readline.write(null, { ctrl: true, name: 'e' });
    this.#readline.write(null, { ctrl: true, name: 'u' });
  }
}
