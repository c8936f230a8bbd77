import type { TReportRepeated } from '@holdfast/interface/host';
import type { IBudget, IBudgetCharge, IBudgetRequest, IClock } from '@holdfast/interface/session';
import { createError } from '@holdfast/interface/session';
import { untilAborted } from './bounded-wait.js';

/** A budget that takes longer has failed. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 5000;

/** Asks an app's budget, and keeps the charges that it has failed to take until it does. */
export class BudgetClient {
  readonly #underWay = new Map<Promise<void>, IBudgetCharge>();
  #failed: IBudgetCharge[] = [];

  constructor(
    private readonly budget: IBudget,
    private readonly clock: IClock,
    private readonly report: TReportRepeated,
  ) {}

  /** The answer is no while one of this principal's charges is still untold, or if the budget throws. */
  async allows(request: IBudgetRequest): Promise<boolean> {
    const isOwn = ({ principal }: IBudgetCharge): boolean => principal === request.principal;

    await this.settle(isOwn);
    try {
      return !this.#failed.some(isOwn) && (await this.#inTime(this.budget.allows(structuredClone(request)))) === true;
    } catch (error) {
      this.report(error, request.header.sessionId);
      return false;
    }
  }

  charge(charge: IBudgetCharge): Promise<void> {
    const telling = this.#tell(charge).finally(() => this.#underWay.delete(telling));
    this.#underWay.set(telling, charge);
    return telling;
  }

  /** Tells the budget again of the charges that failed, and waits for those under way that match. */
  async settle(matches: (charge: IBudgetCharge) => boolean = () => true): Promise<void> {
    for (const charge of this.#failed.splice(0)) void this.charge(charge);
    await Promise.all([...this.#underWay].flatMap(([telling, charge]) => (matches(charge) ? [telling] : [])));
  }

  async #tell(charge: IBudgetCharge): Promise<void> {
    try {
      await this.#inTime(this.budget.charge(structuredClone(charge)));
    } catch (error) {
      this.report(error, charge.header.sessionId);
      if (this.#failed.push(charge) === 1)
        this.clock.setTimer(() => void this.settle(), RETRY_MS, { isBackground: true });
    }
  }

  #inTime<TValue>(answer: TValue | Promise<TValue>): Promise<TValue> {
    const limit = new AbortController();
    const giveUp = (): void =>
      limit.abort(createError('hook_failed', `The budget did not answer within ${PATIENCE_MS / 1000} s.`));
    return untilAborted(answer, limit.signal).finally(this.clock.setTimer(giveUp, PATIENCE_MS));
  }
}
