import { z } from 'zod';
import { createError, parseArgument } from '../base/errors.js';
import type { IModelInfo } from '../model/model.js';
import type { ISessionHeader } from '../session/log/header.js';
import { limitReachedBy } from '../session/plan/next-step.js';

/** A model call that is about to be made, or has been. */
export interface IBudgetRequest {
  /** Whose message set the call off. It is the session's owner if the app's own code did. */
  principal: string;
  header: ISessionHeader;
  /** Left out for usage that an extension adds. */
  model?: IModelInfo;
  /** When the call starts, on the app's clock. */
  at: number;
}

/** What a call used. Figures that the provider did not report are estimated. */
export interface IBudgetCharge extends IBudgetRequest {
  /** A charge may be given again after a failure, and must count once. */
  chargeId: string;
  tokens: number;
  /** In US dollars. It is 0 if it cannot be known. */
  cost: number;
}

/** The budget port. It is asked before every model call, summaries included, and told what each has used. */
export interface IBudget {
  /** Anything but `true` is a refusal, and so is throwing. */
  allows(request: IBudgetRequest): boolean | Promise<boolean>;
  charge(charge: IBudgetCharge): void | Promise<void>;
}

const accountSchema = z.strictObject({
  /** Such as a tenant or a principal. */
  account: z.string().min(1).max(512),
  /** It starts afresh with each of these, in UTC. Without one it never does. */
  per: z.enum(['day', 'month']).optional(),
  maxTokens: z.number().nonnegative().optional(),
  /** In US dollars. It needs a model with a price. */
  maxCost: z.number().nonnegative().optional(),
});

/** An account that a call draws on, and its limits. */
export interface IBudgetAccount extends z.infer<typeof accountSchema> {}

/** What has been spent. */
export interface IBudgetSpending {
  tokens: number;
  cost: number;
}

/** Where a budget keeps its totals. A key names an account in one period. */
export interface IBudgetTotals {
  read(key: string): Promise<IBudgetSpending>;
  /** Adds to a total atomically, unless that total has had this charge already. */
  add(key: string, chargeId: string, spending: IBudgetSpending): Promise<void>;
}

/** The options of a budget that is made of accounts. */
export interface IBudgetOptions {
  /** The accounts that a call draws on. It is allowed while every one of them has something left. */
  accountsFor(
    request: IBudgetRequest,
  ): IBudgetAccount | readonly IBudgetAccount[] | Promise<IBudgetAccount | readonly IBudgetAccount[]>;
}

/** A budget that is made of accounts. */
export interface IAccountBudget extends IBudget {
  /** What an account has spent in the period that holds a time, which is now unless given. */
  getSpending(account: IBudgetAccount, at?: number): Promise<IBudgetSpending>;
}

const PERIOD_LENGTHS = { day: 'YYYY-MM-DD'.length, month: 'YYYY-MM'.length };

function keyOf({ account, per }: IBudgetAccount, at: number): string {
  return `${per ? new Date(at).toISOString().slice(0, PERIOD_LENGTHS[per]) : 'ever'} ${account}`;
}

/** Makes a budget from accounts and a place for their totals. */
export function createBudget(totals: IBudgetTotals, { accountsFor }: IBudgetOptions): IAccountBudget {
  async function accountsOf(request: IBudgetRequest): Promise<IBudgetAccount[]> {
    return parseArgument(z.array(accountSchema), [await accountsFor(request)].flat(), 'result of accountsFor');
  }

  return {
    getSpending: (account, at = Date.now()) => totals.read(keyOf(account, at)),

    async allows(request): Promise<boolean> {
      const { model, at } = request;

      for (const account of await accountsOf(request)) {
        if (account.maxCost !== undefined && model && !model.price)
          throw createError(
            'invalid_argument',
            `The model "${model.id}" has no price, so maxCost cannot hold. Give it one, which may be 0.`,
          );
        if (limitReachedBy(await totals.read(keyOf(account, at)), account)) return false;
      }
      return true;
    },

    async charge(charge): Promise<void> {
      const { chargeId, tokens, cost, at } = charge;
      for (const account of await accountsOf(charge)) await totals.add(keyOf(account, at), chargeId, { tokens, cost });
    },
  };
}
