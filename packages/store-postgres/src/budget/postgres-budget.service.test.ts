import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { createPostgresBudget } from '../index.js';
import { headerOf, sql, temporaryStore } from '../store.fixture.js';

const MARCH = Date.parse('2026-03-31T23:59:59Z');
const APRIL = MARCH + 1000;
const monthly = { account: 'acme\0', per: 'month', maxCost: 1 };
const forEver = { account: 'ann' };

const chargeOf = (chargeId, rest) => ({
  principal: 'ann',
  header: headerOf('a'),
  at: MARCH,
  chargeId,
  tokens: 1,
  cost: 0.1,
  ...rest,
});

function temporaryBudget(options) {
  const { store, schema } = temporaryStore(options);
  return { schema, budget: createPostgresBudget({ store, accountsFor: () => [monthly, forEver] }) };
}

it('counts each charge once in each account, however many stores give it at once', async () => {
  const { budget, schema } = temporaryBudget();
  const budgets = [budget, temporaryBudget({ schema }).budget, temporaryBudget({ schema }).budget];
  const charges = Array.from({ length: 10 }, (_, index) => chargeOf(`c${index}`));
  await Promise.all(charges.flatMap((charge) => budgets.map((each) => each.charge(charge))));

  expect(await budget.getSpending(monthly, MARCH)).toEqual({ tokens: 10, cost: 1 });
  expect(await budget.getSpending(forEver)).toEqual({ tokens: 10, cost: 1 });
  expect([await budget.allows(chargeOf('')), await budget.allows(chargeOf('', { at: APRIL }))]).toEqual([false, true]);
});

it('overshoots by no more than the calls in flight when processes race', async () => {
  const { budget, schema } = temporaryBudget();
  const account = { account: 'acme', maxTokens: 605 };
  const program = fileURLToPath(new URL('spender.fixture.mjs', import.meta.url));
  const children = [1, 2, 3].map(() => fork(program, [JSON.stringify({ schema, account })], { execArgv: [] }));
  const hearAll = () => Promise.all(children.map(async (child) => (await once(child, 'message'))[0]));
  for (const child of children) onTestFinished(() => void child.kill('SIGKILL'));

  await hearAll();
  for (const child of children) child.send('go');
  const calls = (await hearAll()).reduce((sum, count) => sum + count);

  // The 61st call spends the budget, and the five other sessions may each have one under way.
  expect(calls).toBeGreaterThanOrEqual(61);
  expect(calls).toBeLessThanOrEqual(66);
  expect((await budget.getSpending(account)).tokens).toBe(calls * 10);
});

it('removes old charges and periods, and keeps a total that never starts afresh', async () => {
  const { budget, schema } = temporaryBudget();
  const age = (days) =>
    sql(
      ['charges', 'totals']
        .map((name) => `UPDATE ${schema}.budget_${name} SET expires_at = expires_at - interval '${days} days'`)
        .join(';'),
    );

  await budget.charge(chargeOf('first'));
  await age(6);
  await budget.charge(chargeOf('first'));
  await age(2);
  await budget.charge(chargeOf('second', { at: APRIL }));
  expect(await sql(`SELECT FROM ${schema}.budget_charges`)).toHaveLength(2);
  expect((await budget.getSpending(monthly, MARCH)).tokens).toBe(1);

  await age(395);
  await budget.charge(chargeOf('third', { at: APRIL }));
  expect((await budget.getSpending(monthly, MARCH)).tokens).toBe(0);
  expect((await budget.getSpending(monthly, APRIL)).tokens).toBe(2);

  await age(10_000);
  await budget.charge(chargeOf('fourth'));
  expect((await budget.getSpending(forEver)).tokens).toBe(4);
});

it('refuses a charge that is no number, wrong options, and tables that are newer than the code', async () => {
  const { budget, schema } = temporaryBudget();
  await expect(budget.charge(chargeOf('a', { cost: Number.NaN }))).rejects.toMatchObject({ code: 'invalid_argument' });
  expect(await budget.getSpending(forEver)).toEqual({ tokens: 0, cost: 0 });
  expect(() => createPostgresBudget({ store: {}, accountsFor: () => [] })).toThrow('must be a PostgresSessionStore');

  await sql(`UPDATE ${schema}.migrations SET version = 99 WHERE component = 'budget'`);
  await expect(temporaryBudget({ schema }).budget.allows(chargeOf('a'))).rejects.toMatchObject({
    code: 'session_unsupported',
  });
});
