import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { checkTornTail, isKept } from '../checks/damage-is-reported.js';
import { LONGEST_LATENCY_MS } from '../machine/network.js';
import { sleep } from '../machine/time.js';
import type { World } from './world.js';

/** A log that was damaged on purpose. */
export interface IDamage {
  sessionId: string;
  /** Its whole lines, as they were left. */
  bytes: Buffer;
  /** How many commits can still be read. */
  commits: number;
  /** Its last commit was removed, which only the caches can show. */
  isEndLost: boolean;
}

/** Files are handled as Latin-1, in which each character is one byte. */
function flipBit({ dice }: World, text: string): string {
  const at = dice.between(0, text.length - 1);
  return text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ 1) + text.slice(at + 1);
}

/** Stops every process, and leaves the disk quiet and sound. */
function stopMachine(world: World): void {
  world.killAll();
  world.disk.mend();
  world.disk.writeBack();
}

/** Deletes or corrupts a snapshot or an index, which must change nothing. It spares what alone shows some damage. */
export function damageCache(world: World, unrepaired: IDamage | undefined): void {
  const { dice, disk, evidence } = world;
  const sessionId = dice.pick(world.sessionIds);
  const folder = dirname(disk.logOf(sessionId));
  if (!existsSync(folder)) return;

  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const caches = names.filter((name) => /^(index|snapshot)/.test(name) && statSync(join(folder, name)).isFile());
  const name = dice.pick(caches);
  const isWitness = name === join('index', 'end.json') && unrepaired?.sessionId === sessionId && unrepaired.isEndLost;
  if (name === undefined || isWitness) return;

  stopMachine(world);
  evidence.count('damage: caches', name);

  const path = join(folder, name);
  if (dice.chance(0.3)) rmSync(path);
  else writeFileSync(path, flipBit(world, readFileSync(path, 'latin1')), 'latin1');
}

async function checkNoticed(world: World, sessionId: string): Promise<void> {
  const { disk, evidence } = world;
  const hasSnapshot = existsSync(join(dirname(disk.logOf(sessionId)), 'snapshot.json'));

  await world.withStore(async (store) => {
    const { problems } = await store.verify(sessionId);
    if (problems.length === 0) evidence.violate(6, `verify found nothing wrong with the damaged ${sessionId}`);

    // Opening checks only what comes after the snapshot.
    const { status } = await store.load(sessionId);
    if (status !== 'corrupt' && !hasSnapshot) evidence.violate(6, `the damaged ${sessionId} loads as ${status}`);
  });
}

/** Whether the note of a log's end is whole and names its last line. A crash or earlier damage may have spoilt it. */
function isEndNoted(logPath: string, lines: string[]): boolean {
  const path = join(dirname(logPath), 'index', 'end.json');
  const note = existsSync(path) ? readFileSync(path, 'latin1') : '';
  const [, sum, data = ''] = /^\{"sum":"(\w{8})","data":(.*)\}\n/.exec(note) ?? [];

  return sum === crc32(data).toString(16).padStart(8, '0') && data.includes(`"end":${lines.join('\n').length + 1},`);
}

/** Flips a bit in a commit, removes it or repeats it. Only the caches can show that the last was removed. */
export async function damageLog(world: World): Promise<IDamage | undefined> {
  const { dice, disk, evidence } = world;
  const sessionId = dice.pick(disk.sessionIds());
  if (sessionId === undefined) return undefined;

  const path = disk.logOf(sessionId);
  const lines = readFileSync(path, 'latin1').split('\n');
  const tail = lines.pop() ?? '';
  if (lines.length < 3) return undefined;

  const kind = dice.pick(['flipped', 'flipped', 'removed', 'repeated'] as const);
  const last = lines.length - (kind === 'removed' && !isEndNoted(path, lines) ? 2 : 1);
  const index = dice.chance(0.3) ? last : dice.between(1, last);
  const line = lines[index] ?? '';
  const replacement = { flipped: [flipBit(world, line)], removed: [], repeated: [line, line] }[kind];
  const bytes = Buffer.from(`${lines.toSpliced(index, 1, ...replacement).join('\n')}\n`, 'latin1');

  stopMachine(world);
  checkTornTail(path, evidence);
  writeFileSync(path, Buffer.concat([bytes, Buffer.from(tail, 'latin1')]));
  evidence.count('damage: logs', `${sessionId} line ${index + 1} ${kind}: ${line.match(/(?<="type":")\w+/g)}`);
  evidence.destroyed.set(sessionId, (evidence.destroyed.get(sessionId) ?? '') + (kind === 'repeated' ? '' : line));

  await checkNoticed(world, sessionId);
  const isEndLost = kind === 'removed' && index === lines.length - 1;
  return { sessionId, bytes, commits: lines.length - (kind === 'repeated' ? 1 : 2), isEndLost };
}

/** Repairs a log after servers have had their chance to make it worse. */
export async function repairLog(world: World, { sessionId, bytes, commits }: IDamage): Promise<void> {
  const { disk, evidence } = world;
  stopMachine(world);

  // Events that are still on their way belong to the log as it was.
  await sleep(LONGEST_LATENCY_MS);

  const report = await world.withStore((store) => store.repair(sessionId));
  evidence.count('damage: repairs', sessionId);

  // A repair gives entries new numbers, and the conversation loses what the destroyed line held.
  evidence.sightings.delete(sessionId);
  evidence.lastRequests.delete(sessionId);

  if (!isKept(disk.logOf(sessionId), bytes)) evidence.violate(6, `the damaged log of ${sessionId} was overwritten`);
  if (report.commits < commits) evidence.violate(6, `repair kept ${report.commits} of ${commits} sound commits`);
}
