import type { TReportError } from '@holdfast/interface/session';

/** Work that never overlaps itself. All who ask while it runs are served by one more run, so it forms batches. */
export class Chore {
  #latest: Promise<void> = Promise.resolve();
  #unfinishedRuns = 0;
  #isQueued = false;

  constructor(
    private readonly work: () => Promise<void>,
    private readonly report: TReportError,
  ) {}

  get isIdle(): boolean {
    return this.#unfinishedRuns === 0;
  }

  /** Resolves after a run that began no earlier than this call. A failure is reported, not thrown. */
  run(): Promise<void> {
    if (this.#isQueued) return this.#latest;

    this.#isQueued = true;
    this.#unfinishedRuns++;
    this.#latest = this.#latest.then(() => this.#runOnce());
    return this.#latest;
  }

  async #runOnce(): Promise<void> {
    this.#isQueued = false;

    try {
      await this.work();
    } catch (error) {
      this.report(error);
    } finally {
      this.#unfinishedRuns--;
    }
  }
}
