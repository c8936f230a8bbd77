import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { describe, it } from 'vitest';
import { temporaryPool, temporaryStore } from './store.fixture.js';

describe('from a URL', () => {
  for (const { name, run } of storeConformanceCases(() => temporaryStore().store)) it(name, run);
});

describe('on a pool of two whose transactions are serializable', () => {
  const options = { max: 2, options: '-c default_transaction_isolation=serializable' };
  const makeStore = () => temporaryStore({ source: temporaryPool(options) }).store;

  for (const { name, run } of storeConformanceCases(makeStore)) it(name, run);
});
