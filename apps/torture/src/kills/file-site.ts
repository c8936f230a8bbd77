import { cpSync, existsSync, linkSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { NodeSessionStore } from '@holdfast/store-file';
import { Dice } from '../workload/dice.js';
import { inTime } from '../workload/in-time.js';
import type { Tally } from '../workload/tally.js';
import { checkFacts, checkFinished } from './check-facts.js';
import { checkStore } from './check-store.js';
import type { TFact } from './facts.js';
import { readFolderLogs, sessionFolders } from './raw-logs.js';
import { Shopkeeper } from './shopkeeper.js';
import { countLeftWork, type ISite } from './site.js';

/** The copy shares each lock file with the original, so opening it takes the very lock that the process held. */
function copyStore(folder: string, copy: string): void {
  cpSync(folder, copy, { recursive: true });

  for (const sessionId of sessionFolders(folder)) {
    const lock = join('sessions', sessionId, 'lock');
    if (!existsSync(join(folder, lock))) continue;

    rmSync(join(copy, lock));
    linkSync(join(folder, lock), join(copy, lock));
  }
}

/** Finishes the work in a copy, which leaves the real recovery to the next process, to be killed in its turn. */
async function checkRecovery(folder: string, earlierFacts: readonly TFact[]): Promise<string[]> {
  const copy = `${folder}-recovered`;
  const facts = [...earlierFacts];
  rmSync(copy, { recursive: true, force: true });
  copyStore(folder, copy);

  const shopkeeper = new Shopkeeper(new NodeSessionStore(copy), new Dice(facts.length), (fact) => facts.push(fact));
  await inTime(shopkeeper.recover(), 'Recovery').finally(shopkeeper.app.close);

  return checkFinished(facts, readFolderLogs(copy));
}

/** A file store in a folder of its own under `root`. Everything is checked after each kill. */
export function createFileSite(root: string, totals: Tally): ISite {
  const folder = join(root, 'store');
  mkdirSync(folder);

  return {
    place: { folder },
    name: folder,

    async *checkAfterKill(facts): AsyncGenerator<string> {
      const logs = readFolderLogs(folder);
      countLeftWork(totals, logs, {
        'a torn last line': [...logs.values()].some((log) => log.isTorn),
        'a folder with no log': sessionFolders(folder).length > logs.size,
      });

      yield* checkFacts(facts, logs);
      yield* checkStore(new NodeSessionStore(folder), logs, facts);
      yield* await checkRecovery(folder, facts);
    },
  };
}
