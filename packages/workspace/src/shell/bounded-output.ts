import type { SpillFile } from './spill-file.js';

/** Collects a command's output in flat memory: its start and its end, with a spill file once it outgrows them. */
export class BoundedOutput {
  #head = '';
  #tail = '';
  #length = 0;
  #spill: SpillFile | undefined;

  constructor(
    private readonly maxLength: number,
    private readonly createSpillFile: () => SpillFile,
  ) {}

  /** Takes the next piece. */
  append(text: string): void {
    this.#length += text.length;
    this.#tail += text;

    if (this.#spill) this.#spill.append(text);
    else if (this.#length > this.maxLength) this.#startSpilling();
    else return;

    this.#tail = this.#tail.slice(this.#head.length - this.maxLength);
  }

  /** The output, with a note in place of what is missing. */
  toString(): string {
    if (!this.#spill) return this.#tail;

    const missing = this.#length - this.#head.length - this.#tail.length;
    return `${this.#head}\n[${missing} characters left out. ${this.#spill.describe()}]\n${this.#tail}`.toWellFormed();
  }

  #startSpilling(): void {
    this.#spill = this.createSpillFile();
    this.#spill.append(this.#tail);
    this.#head = this.#tail.slice(0, Math.floor(this.maxLength / 2));
  }
}
