import { createBudget } from '@holdfast/interface/host';
import type { IAccountBudget, IBudgetOptions, IBudgetSpending } from '@holdfast/interface/session';

/** A charge is given again only soon after it was first, so few need be remembered. */
const REMEMBERED_CHARGES = 10_000;

/** A budget whose totals are in this process, and so start afresh with it. */
export function createMemoryBudget(options: IBudgetOptions): IAccountBudget {
  const spent = new Map<string, IBudgetSpending>();
  const counted = new Set<string>();
  const read = (key: string): IBudgetSpending => ({ tokens: 0, cost: 0, ...spent.get(key) });

  async function add(key: string, chargeId: string, { tokens, cost }: IBudgetSpending): Promise<void> {
    const id = `${chargeId} ${key}`;
    if (counted.has(id)) return;

    const [oldest] = counted.add(id);
    if (counted.size > REMEMBERED_CHARGES && oldest !== undefined) counted.delete(oldest);
    spent.set(key, { tokens: read(key).tokens + tokens, cost: read(key).cost + cost });
  }

  return createBudget({ read: async (key) => read(key), add }, options);
}
