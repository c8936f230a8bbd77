import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { describe, it } from 'vitest';
import { temporaryPool, temporaryStore } from './store.fixture.js';

/** The statement takes effect, and its sender is told that the connection broke. */
function losingReplies(pool) {
  const query = pool.query.bind(pool);
  const lost = new Set();

  pool.query = async (statement) => {
    const result = await query(statement);
    const key = JSON.stringify([statement.text, statement.values]);
    if (!/^(INSERT|UPDATE|DELETE|SET) |(_log|_commits)"\(/.test(statement.text) || lost.delete(key)) return result;

    lost.add(key);
    throw new Error('Connection terminated unexpectedly');
  };
  return pool;
}

describe('from a URL', () => {
  for (const { name, run } of storeConformanceCases(() => temporaryStore().store)) it(name, run);
});

describe('on a serializable pool of two that loses the first reply to every change', () => {
  const options = { max: 2, options: '-c default_transaction_isolation=serializable' };
  const makeStore = () => temporaryStore({ source: losingReplies(temporaryPool(options)) }).store;

  for (const { name, run } of storeConformanceCases(makeStore)) it(name, run);
});
