import { createBudget } from '@holdfast/interface/host';
import { type IAccountBudget, type IBudgetOptions, parseArgument } from '@holdfast/interface/session';
import { z } from 'zod';
import type { PostgresSessionStore } from '../postgres-session-store.js';
import { PostgresTotals } from './postgres-totals.js';

/** The options of `createPostgresBudget`. */
export interface IPostgresBudgetOptions extends IBudgetOptions {
  /** The totals are kept in this store's schema, through its connections. */
  store: PostgresSessionStore;
}

const optionsSchema = z.strictObject({
  store: z.custom<PostgresSessionStore>(
    (store) => z.util.isObject(store) && z.util.isObject(store.database),
    'must be a PostgresSessionStore',
  ),
  accountsFor: z.custom<IBudgetOptions['accountsFor']>((value) => typeof value === 'function', 'must be a function'),
});

/** A budget whose totals every process on a store shares. It creates its tables when it is first used. */
export function createPostgresBudget(options: IPostgresBudgetOptions): IAccountBudget {
  const { store, accountsFor } = parseArgument(optionsSchema, options, 'budget options');
  return createBudget(new PostgresTotals(store.database), { accountsFor });
}
