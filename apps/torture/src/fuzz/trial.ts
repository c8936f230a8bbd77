import { inspect } from 'node:util';
import { isHoldfastError } from '@holdfast/interface/session';
import { Draw } from './draw.js';

/** The product wraps an unexpected exception in these. The disk is sound and no hook throws, so none is due. */
const WRAPPERS = ['internal', 'store_failed', 'command_failed', 'hook_failed', 'outcome_unknown'] as const;

function isRefusal(error: unknown): boolean {
  if (!isHoldfastError(error)) return false;
  return !isHoldfastError(error, ...WRAPPERS) || error.details?.reason === 'unreadable_reply';
}

/** One input, and what went wrong with it. */
export class Trial {
  readonly draw: Draw;
  readonly failures: string[] = [];

  constructor(
    seed: number,
    /** An empty folder. */
    readonly folder: string,
    /** Keeps the input for the report. It must come before the product gets the input, which may never return. */
    readonly show: (input: string | Uint8Array) => void,
  ) {
    this.draw = new Draw(seed);
  }

  readonly fail = (problem: unknown): void => {
    this.failures.push(typeof problem === 'string' ? problem : inspect(problem, { maxStringLength: 200 }));
  };

  /** Takes an error that the product threw or reported. Only a coded refusal is in order. */
  readonly judge = (error: unknown): void => {
    if (!isRefusal(error)) this.fail(error);
  };

  /** Gives the result of some work, or `undefined` if it failed. */
  async attempt<TResult>(work: () => TResult | Promise<TResult>): Promise<TResult | undefined> {
    try {
      return await work();
    } catch (error) {
      this.judge(error);
      return undefined;
    }
  }
}

/** Something to fuzz. */
export interface ITarget {
  /** What an input has done when it is past the first check. */
  pastMeans: string;
  /** Makes one input and gives it to the product. It resolves with whether the input got past the first check. */
  run(trial: Trial): Promise<boolean>;
}

/** Reads a sequence to its end. */
export async function collect<TItem>(items: AsyncIterable<TItem>): Promise<TItem[]> {
  const all: TItem[] = [];
  for await (const item of items) all.push(item);
  return all;
}
