import type { Servers } from '../cast/servers.js';
import type { OUTAGES, TAppendFault } from '../machine/disk.js';
import { sleep } from '../machine/time.js';
import type { World } from './world.js';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

/** Something that may go wrong. */
export interface IFault {
  weight: number;
  strike(world: World, servers: Servers): unknown;
}

function crash({ dice }: World, servers: Servers): void {
  dice.pick(servers.alive)?.process.kill();
}

/** `durability: 'process'` promises nothing about a power cut, so there it is only a crash. */
function cutPower(world: World): void {
  world.killAll();
  if (world.durability !== 'disk') return;

  world.evidence.count('servers: power cuts');
  world.disk.loseUnsynced();
}

/** The new server may start while the old one still holds its locks. */
function deploy({ dice }: World, servers: Servers): void {
  dice.pick(servers.listening)?.close();
  if (dice.chance(0.5)) servers.start();
}

function startSecondWriter(world: World, servers: Servers): void {
  if (servers.listening.length !== 1) return;

  world.evidence.count('servers: second writers');
  servers.start();
  cutLine(world, false);
}

function cutLine({ dice, evidence, lines }: World, isSilent: boolean): void {
  const line = dice.pick(lines.filter(({ isOpen }) => isOpen));
  if (line) evidence.count(isSilent ? 'network: lines gone silent' : 'network: lines cut');
  line?.cut({ isSilent });
}

function shiftDate({ dice, evidence, time }: World): void {
  const byMs = dice.pick([-10 * MINUTE_MS, -1000, 1000, MINUTE_MS, 30 * DAY_MS]);
  evidence.count(byMs < 0 ? 'clock: jumps back' : 'clock: jumps forward', `${byMs}`);
  time.shiftDate(byMs);
}

function stall({ dice, evidence, time }: World): void {
  evidence.count('clock: stalls');
  time.stall(dice.pick([500, 5000, MINUTE_MS]));
}

function outage(kind: keyof typeof OUTAGES): IFault {
  function strike({ dice, disk, evidence }: World): void {
    evidence.note(`There is ${kind}.`);
    disk.beginOutage(kind, dice.pick([50, 1000, 8000]));
  }
  return { weight: 0.7, strike };
}

/** As a dead server's lease does, or a command that is at work on the session. It may outlast the faults. */
async function holdLock(world: World): Promise<void> {
  const { dice, disk, evidence } = world;
  const sessionId = dice.pick(disk.sessionIds());
  if (sessionId === undefined) return;

  const { process, store } = world.spawn('holder');
  const [opened] = await Promise.allSettled([store.open(sessionId)]);
  if (opened.status === 'fulfilled' && opened.value.status === 'valid') {
    const wait = { what: `${process.name} holds ${sessionId}` };
    evidence.count('servers: locks held by others', sessionId);
    evidence.waits.add(wait);
    await sleep(dice.pick([500, 5000, 20_000]));
    // Clients take a moment to follow the session again.
    setTimeout(() => evidence.waits.delete(wait), 10_000);
  }
  process.kill();
}

function crashAndLeaveLock(world: World, servers: Servers): Promise<void> {
  crash(world, servers);
  return holdLock(world);
}

function appendFault(weight: number, fault: TAppendFault): IFault {
  return { weight, strike: ({ disk }) => disk.spoilNextAppend(fault) };
}

/** All that goes wrong, besides the model's faults and damage. */
export const FAULTS: IFault[] = [
  { weight: 4, strike: crash },
  { weight: 2, strike: cutPower },
  { weight: 2, strike: deploy },
  { weight: 1, strike: startSecondWriter },
  { weight: 8, strike: (world) => cutLine(world, false) },
  { weight: 0.5, strike: (world) => cutLine(world, true) },
  { weight: 2, strike: shiftDate },
  { weight: 1, strike: stall },
  appendFault(2, 'torn by a crash'),
  appendFault(1, 'refused'),
  appendFault(1, 'failed and torn'),
  appendFault(1, 'failed but stored'),
  outage('a full disk'),
  outage('a read-only disk'),
  outage('a disk that is away'),
  outage('no descriptors left'),
  { weight: 1, strike: holdLock },
  { weight: 2, strike: crashAndLeaveLock },
  { weight: 1, strike: ({ disk }) => disk.spoilNextSync() },
  { weight: 2, strike: ({ disk, dice }) => disk.spoilLaterChange('crash', dice.between(0, 15)) },
  { weight: 1, strike: ({ disk, dice }) => disk.spoilLaterChange('error', dice.between(0, 15)) },
];
