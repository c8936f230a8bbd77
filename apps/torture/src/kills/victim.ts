import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Dice } from '../workload/dice.js';
import { PATIENCE_MS } from '../workload/in-time.js';
import { factSchema, type TFact } from './facts.js';
import type { TPlace } from './site.js';

const MAX_DELAY_MS = 5;

/** About how many facts a process tells in a few whole steps. */
const FACTS_IN_A_LIFE = 400;

/** These take so little of the time that few kills would fall in them by chance. Half of the kills aim at one. */
const AIMS = [
  'recovery',
  'fork',
  'compaction',
  'store: create',
  'store: rewrite',
  'store: open',
  'store: delete',
  'store: snapshot',
];

/** Decides which fact the kill follows. */
function chooseMoment(dice: Dice): (fact: TFact, count: number) => boolean {
  const aim = dice.chance(0.5) ? AIMS[dice.below(AIMS.length)] : undefined;
  const fatalCount = aim ? 2 * FACTS_IN_A_LIFE : 1 + dice.below(FACTS_IN_A_LIFE);

  return (fact, count) => count >= fatalCount || (fact.type === 'began' && fact.activity === aim);
}

/** Unlike a timer, this can wait for a fraction of a millisecond. */
function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** A child process that is started ahead of its turn, so that its start-up is over when the last one is killed. */
export class Victim {
  readonly #child = fork(new URL('./kills-child.js', import.meta.url), { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  readonly #closed = once(this.#child, 'close');
  isReady = false;

  constructor(
    place: TPlace,
    private readonly dice: Dice,
  ) {
    this.#child.send({ place, seed: dice.seed() });
    this.#child.once('message', () => {
      this.isReady = true;
    });
  }

  /**
   * Sets it to work, kills it, and gives all that it had told. The moment is one of its facts and then a short
   * delay, so it is always within the work, however slow the machine, and is not tied to any line of code.
   */
  async workAndDie(mayDie: () => boolean): Promise<TFact[]> {
    const { dice } = this;
    const child = this.#child;
    const isFatal = chooseMoment(dice);
    const delayMs = dice.fraction() ** 2 * MAX_DELAY_MS;
    const facts: TFact[] = [];

    if (!child.stdout) throw new Error('The child process has no standard output.');
    createInterface(child.stdout).on('line', (line) => {
      const fact = factSchema.parse(JSON.parse(line));
      facts.push(fact);
      if (child.killed || !mayDie() || !isFatal(fact, facts.length)) return;

      pause(delayMs);
      child.kill('SIGKILL');
    });

    const watchdog = setTimeout(() => child.kill('SIGTERM'), PATIENCE_MS);
    if (this.isReady) child.send('go');
    else child.once('message', () => child.send('go'));
    const [code, signal] = await this.#closed;
    clearTimeout(watchdog);

    if (signal === 'SIGKILL') return facts;
    const message =
      signal === 'SIGTERM' ? 'The process got stuck.' : `The process ended by itself (${signal ?? code}).`;
    return [...facts, { type: 'problem', message }];
  }

  async dismiss(): Promise<void> {
    this.#child.kill('SIGKILL');
    this.#child.stdout?.resume();
    await this.#closed;
  }
}
