import type { TReportRepeated } from '@holdfast/interface/host';
import type { IBudget, IBudgetCharge, IBudgetRequest } from '@holdfast/interface/session';

/** Asks an app's budget, and keeps the charges that it has failed to take until it does. */
export class BudgetClient {
  readonly #underWay = new Map<Promise<void>, IBudgetCharge>();
  #failed: IBudgetCharge[] = [];

  constructor(
    private readonly budget: IBudget,
    private readonly report: TReportRepeated,
  ) {}

  /** The answer is no while one of this principal's charges is still untold, or if the budget throws. */
  async allows(request: IBudgetRequest): Promise<boolean> {
    const isOwn = ({ principal }: IBudgetCharge): boolean => principal === request.principal;

    await this.settle(isOwn);
    try {
      return !this.#failed.some(isOwn) && (await this.budget.allows(structuredClone(request))) === true;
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
      await this.budget.charge(structuredClone(charge));
    } catch (error) {
      this.report(error, charge.header.sessionId);
      this.#failed.push(charge);
    }
  }
}
