import { randomUUID } from 'node:crypto';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { Dice } from '../workload/dice.js';
import { inTime } from '../workload/in-time.js';
import type { Tally } from '../workload/tally.js';
import { checkFacts, checkFinished } from './check-facts.js';
import { checkStore } from './check-store.js';
import { readDatabaseLogs } from './raw-logs.js';
import { Shopkeeper } from './shopkeeper.js';
import { countLeftWork, type ISite } from './site.js';
import { waitOutLease } from './wait-out-lease.js';

/**
 * A PostgreSQL store in a schema of its own. After a kill there is time only to read the logs, because the next process
 * must start while the dead one's lease still holds. The slower checks come at the end.
 */
export function createPostgresSite(url: string, totals: Tally): ISite {
  const schema = `kills_${randomUUID().replaceAll('-', '')}`;
  const store = new PostgresSessionStore(url, { schema });

  return {
    place: { url, schema },
    name: `the schema ${schema}`,

    async *checkAfterKill(facts): AsyncGenerator<string> {
      const logs = await readDatabaseLogs(store.database);
      countLeftWork(totals, logs);
      yield* checkFacts(facts, logs);
    },

    async *checkAtEnd(earlierFacts): AsyncGenerator<string> {
      const facts = [...earlierFacts];
      const last = new Shopkeeper(store, new Dice(facts.length), (fact) => facts.push(fact), waitOutLease(store));
      await inTime(last.recover(), 'Recovery').finally(last.app.close);

      const logs = await readDatabaseLogs(store.database);
      yield* checkFinished(facts, logs);
      yield* checkStore(store, logs, facts);
    },

    async close({ keepsData }): Promise<void> {
      await using _closing = store;
      if (!keepsData) await store.database.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    },
  };
}
