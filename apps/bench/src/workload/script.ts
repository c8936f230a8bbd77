import {
  DELTA,
  DELTAS_PER_ANSWER,
  digestOf,
  type IEntry,
  INSTRUCTIONS,
  itemOf,
  resultOf,
  SUMMARY,
  TOOL,
} from './conversation.js';

/** About what an entry of the reference turn takes. It lets the model report usage without reading the request. */
const TOKENS_PER_MESSAGE = 90;

/** What a system did, as counts and fingerprints that must equal those of the workload. */
export type TWork = Record<string, number | string>;

/** What the model says: a call, or text. */
export interface IReply {
  call?: { id: string; input: { item: number } };
  deltas: readonly string[];
  inputTokens: number;
  outputTokens: number;
}

/** The model, the tool and the listener of every system. A driver only translates, and this counts what happens. */
export class Script {
  readonly instructions = INSTRUCTIONS;
  readonly tool = TOOL;
  readonly summary = SUMMARY;

  readonly #deltas: readonly string[];
  readonly #counts = { modelCalls: 0, toolRuns: 0, resultBytes: 0, deltasHeard: 0, charactersHeard: 0 };
  #isReadingNext = false;
  #request?: { entries: IEntry[]; characters: number; readAt: number };

  constructor(deltasPerAnswer = DELTAS_PER_ANSWER) {
    this.#deltas = Array.from({ length: deltasPerAnswer }, () => DELTA);
  }

  /** The model. It calls the tool after a question, and answers after a result. */
  reply<TMessage>(messages: readonly TMessage[], entriesOf: (message: TMessage) => IEntry[]): IReply {
    this.#counts.modelCalls++;
    if (this.#isReadingNext) this.#read(messages.flatMap(entriesOf));

    const inputTokens = messages.length * TOKENS_PER_MESSAGE;
    const last = messages.slice(-2).flatMap(entriesOf).at(-1);
    if (last?.kind !== 'user') return { deltas: this.#deltas, inputTokens, outputTokens: this.#deltas.length };

    const item = itemOf(last.text);
    return { call: { id: `call_${item}`, input: { item } }, deltas: [], inputTokens, outputTokens: 10 };
  }

  /** The tool. */
  runTool(input: { item: number }): string {
    const result = resultOf(input.item);
    this.#counts.toolRuns++;
    this.#counts.resultBytes += result.length;
    return result;
  }

  /** The listener. */
  hear(text: string): void {
    this.#counts.deltasHeard++;
    this.#counts.charactersHeard += text.length;
  }

  /** Makes the model read the whole of its next request, as a provider would. */
  readNextRequest(): void {
    this.#isReadingNext = true;
  }

  /** When the model had read that request, by `performance.now()`. */
  requestReadAt(): number {
    if (!this.#request) throw new Error('The model was never given a request.');
    return this.#request.readAt;
  }

  /** What has happened so far. */
  work(): TWork {
    if (!this.#request) return { ...this.#counts };

    const { entries } = this.#request;
    return { ...this.#counts, entriesGiven: entries.length, requestDigest: digestOf(entries) };
  }

  #read(entries: IEntry[]): void {
    const characters = entries.reduce((total, entry) => total + entry.text.length, 0);
    this.#request = { entries, characters, readAt: performance.now() };
    this.#isReadingNext = false;
  }
}
