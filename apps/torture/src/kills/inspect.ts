import { cpSync, existsSync, linkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { foldCommits, initialState, restoreSession } from '@holdfast/interface/log';
import { isSameJson, messageOf } from '@holdfast/interface/session';
import { NodeSessionStore } from '@holdfast/store-file';
import { Dice } from '../workload/dice.js';
import { inTime } from '../workload/in-time.js';
import { checkFacts } from './check-facts.js';
import type { TFact } from './facts.js';
import { type RawLog, readRawLogs, sessionFolders } from './raw-logs.js';
import { hashOf, Shopkeeper } from './shopkeeper.js';

type TLogs = ReadonlyMap<string, RawLog>;

async function* checkListing(store: NodeSessionStore, logs: TLogs): AsyncGenerator<string> {
  const idsOf = async (wakeBy?: number): Promise<string[]> =>
    (await store.list({ wakeBy })).sessions.map(({ sessionId }) => sessionId).sort();

  const [listed, due] = [await idsOf(), await idsOf(Date.now())];
  if (!isSameJson(listed, [...logs.keys()].sort())) yield `The listing differs from the logs: ${listed.join(', ')}`;

  for (const [sessionId, log] of logs) {
    const hasWork = log.unfinishedTurns().length > 0 && !log.waitsForPerson();
    if (hasWork && !due.includes(sessionId)) yield `The listing does not show the due work of ${sessionId}`;
  }
}

async function* checkSession(
  store: NodeSessionStore,
  sessionId: string,
  facts: readonly TFact[],
): AsyncGenerator<string> {
  const { problems } = await store.verify(sessionId);
  const outcome = await store.load(sessionId);
  if (problems.length > 0 || outcome.status !== 'valid') {
    yield `${sessionId} does not verify, and is ${outcome.status}: ${JSON.stringify(problems)}`;
    return;
  }

  const restored = await restoreSession(store, outcome.record);
  const folded = await foldCommits({ state: initialState(outcome.record.header) }, store.readCommits(sessionId));
  if (!isSameJson(restored.state, folded.state)) yield `The snapshot of ${sessionId} differs from its log`;

  const hashes = facts.flatMap((fact) =>
    fact.type === 'accepted' && fact.sessionId === sessionId ? fact.fileHashes : [],
  );
  for (const hash of new Set(hashes)) {
    const bytes = await store.getBlob(sessionId, hash);
    if (!bytes || hashOf(bytes) !== hash) yield `${sessionId} has lost the attachment ${hash}`;
  }
}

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
async function* checkRecovery(folder: string, earlierFacts: readonly TFact[]): AsyncGenerator<string> {
  const copy = `${folder}-recovered`;
  const facts = [...earlierFacts];
  rmSync(copy, { recursive: true, force: true });
  copyStore(folder, copy);

  const shopkeeper = new Shopkeeper(copy, new Dice(facts.length), (fact) => facts.push(fact));
  await inTime(shopkeeper.recover(), 'Recovery').finally(shopkeeper.app.close);

  const logs = readRawLogs(copy);
  yield* checkFacts(facts, logs);
  for (const log of logs.values()) yield* log.unfinishedTurns().map((turnId) => `The turn ${turnId} has no outcome`);
}

async function* checkStore(folder: string, facts: readonly TFact[]): AsyncGenerator<string> {
  const store = new NodeSessionStore(folder);
  const logs = readRawLogs(folder);

  yield* checkFacts(facts, logs);
  yield* checkListing(store, logs);
  for (const sessionId of logs.keys()) yield* checkSession(store, sessionId, facts);
  yield* checkRecovery(folder, facts);
}

/** All that is wrong with a store whose process has died, given what was told by every process that has had it. */
export async function inspect(folder: string, facts: readonly TFact[]): Promise<string[]> {
  const problems = new Set<string>();

  try {
    for await (const problem of checkStore(folder, facts)) problems.add(problem);
  } catch (error) {
    problems.add(messageOf(error));
  }

  return [...problems];
}
