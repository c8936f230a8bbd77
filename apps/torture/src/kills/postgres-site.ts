import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { PostgresSessionStore } from '@holdfast/store-postgres';
import { Dice } from '../workload/dice.js';
import { inTime } from '../workload/in-time.js';
import type { Tally } from '../workload/tally.js';
import { checkFacts, checkFinished } from './check-facts.js';
import { checkStore } from './check-store.js';
import type { TFact } from './facts.js';
import { parseLogRows, readLogRows } from './raw-logs.js';
import { Shopkeeper } from './shopkeeper.js';
import { countLeftWork, type ISite } from './site.js';
import { waitOutLease } from './wait-out-lease.js';

/**
 * A PostgreSQL store in a schema of its own. After a kill there is time only to read the logs, because the next process
 * must start while the dead one's lease still holds. They are checked at the end.
 */
export function createPostgresSite(url: string, totals: Tally): ISite {
  const schema = `kills_${randomUUID().replaceAll('-', '')}`;
  const store = new PostgresSessionStore(url, { schema });
  const kills: { facts: TFact[]; rows: unknown[] }[] = [];

  return {
    place: { url, schema },
    name: `the schema ${schema}`,
    restartsAtOnce: true,

    async *checkAfterKill(facts): AsyncGenerator<string> {
      kills.push({ facts: [...facts], rows: await readLogRows(store.database) });
      for (const fact of facts) if (fact.type === 'problem') yield fact.message;
    },

    async *checkAtEnd(earlierFacts): AsyncGenerator<string> {
      const facts = [...earlierFacts];
      const last = new Shopkeeper(store, new Dice(facts.length), (fact) => facts.push(fact), waitOutLease(store));
      await inTime(last.recover(), 'Recovery').finally(last.app.close);

      for (const kill of kills) {
        const left = parseLogRows(kill.rows);
        countLeftWork(totals, left);
        yield* checkFacts(kill.facts, left);
        // Other schemas have restarts to make meanwhile.
        await setImmediate();
      }

      const logs = parseLogRows(await readLogRows(store.database));
      yield* checkFinished(facts, logs);
      yield* checkStore(store, logs, facts);
    },

    async close({ keepsData }): Promise<void> {
      await store.close();
      if (keepsData) return;

      // A store that has had a lease needs its tables in order to close.
      await using remover = new PostgresSessionStore(url, { schema });
      await remover.database.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    },
  };
}
