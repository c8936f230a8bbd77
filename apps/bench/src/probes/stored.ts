import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type ITurn, questionOf, TURNS_PER_COMPACTION, turnsOf } from '../workload/conversation.js';
import { Script } from '../workload/script.js';
import type { IJob, ISample, TTaskOf } from './job.js';
import { importDriver, startSystem } from './start-system.js';

function idFile(job: IJob): string {
  return join(job.folder, 'session-id');
}

function lacks(job: IJob, member: string): Error {
  return new Error(`The driver ${job.driver} has no "${member}". Add it, or say what its system lacks in systems.ts.`);
}

/** Cuts a conversation from its end, so that the same number of turns follows the last summary at any length. */
function stretchesOf(turnCount: number): ITurn[][] {
  const stretches: ITurn[][] = [];
  for (let last = turnCount; last > 0; last -= TURNS_PER_COMPACTION)
    stretches.unshift(turnsOf(Math.max(1, last - TURNS_PER_COMPACTION + 1), last));

  return stretches;
}

/** Stores sessions for other processes to reopen or list. */
export async function probeSeed(job: IJob, { sessions, turns, isCompacted }: TTaskOf<'seed'>): Promise<ISample> {
  const system = await startSystem(job, new Script(), isCompacted);
  if (!system.seed) throw lacks(job, 'seed');

  const stretches = isCompacted ? stretchesOf(turns) : [turnsOf(1, turns)];
  let lastId = '';
  for (let count = 0; count < sessions; count++) lastId = await system.seed(stretches);

  await system.close();
  await writeFile(idFile(job), lastId);
  return { figures: {}, work: {} };
}

/** Times from opening the store until the model has read the whole request of a new turn. */
export async function probeReopen(job: IJob, { turns, isCompacted }: TTaskOf<'reopen'>): Promise<ISample> {
  const id = await readFile(idFile(job), 'utf8');
  const script = new Script();
  script.readNextRequest();
  await importDriver(job);

  const startedAt = performance.now();
  const system = await startSystem(job, script, isCompacted);
  if (!system.open) throw lacks(job, 'open');

  const session = await system.open(id);
  await session.send(questionOf(turns + 1));

  await system.close();
  return { figures: { time: script.requestReadAt() - startedAt }, work: script.work() };
}

/** Times from opening the store until every preview is in hand. */
export async function probeList(job: IJob): Promise<ISample> {
  await importDriver(job);

  const startedAt = performance.now();
  const system = await startSystem(job, new Script());
  if (!system.list) throw lacks(job, 'list');

  const previews = await system.list();
  const rightPreviews = previews.filter((preview) => preview === questionOf(1)).length;
  const time = performance.now() - startedAt;

  await system.close();
  return { figures: { time }, work: { sessionsListed: previews.length, rightPreviews } };
}
