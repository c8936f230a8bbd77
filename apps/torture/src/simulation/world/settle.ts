import type { Client } from '../cast/client.js';
import type { Servers } from '../cast/servers.js';
import { strandedWork, unfinishedWork } from '../checks/unfinished-work.js';
import { sleep } from '../machine/time.js';
import { type ILog, readLogs } from './logs.js';
import type { World } from './world.js';

const ROUND_MS = 5000;

/** An hour of simulated time, which is longer than all the jumps back that a run is likely to make. */
const MOST_ROUNDS = 720;

/** Longer than a client takes to notice a silent line and come back. */
const RECONNECTION_MS = 90_000;

type TClients = readonly [Client, ...Client[]];

/** Leaves one server, which began to watch the store before the others closed. */
async function leaveOneServer(world: World, servers: Servers): Promise<void> {
  const survivor = world.dice.pick(servers.listening) ?? servers.start();
  survivor.recover();
  for (const server of servers.listening) if (server !== survivor) server.close();

  await sleep(ROUND_MS);
  for (const { process } of servers.alive) {
    if (process !== survivor.process) world.evidence.violate('settling', `${process.name} never finished closing`);
  }
}

/** Each session that lost a line with a message between sessions, and the sessions that the line names. */
function sessionsThatLostAMessage({ disk, evidence }: World): string[] {
  const losses = [...evidence.destroyed].filter(([, lines]) => /"(peer|outbox_added)"/.test(lines));

  return disk
    .sessionIds()
    .filter((sessionId) => losses.some(([loser]) => loser === sessionId || evidence.wasDestroyed(loser, sessionId)));
}

/** What waited for a message that was destroyed waits for good, so a person has to stop it. */
async function stopWhatLostAMessage(world: World, client: Client): Promise<void> {
  const sessionIds = sessionsThatLostAMessage(world);
  if (sessionIds.length === 0) return;

  await sleep(RECONNECTION_MS);
  for (const sessionId of sessionIds) {
    world.evidence.tally('damage: sessions stopped for a lost message');
    client.act('shutdown', sessionId, (session) => session.shutdown());
  }
  await sleep(ROUND_MS);
}

/** The sessions that clients know of and that were ever created. */
function sessionsInUse({ sessionIds, disk }: World): string[] {
  return disk.sessionIds().filter((sessionId) => sessionIds.includes(sessionId));
}

function openAndAnswer(world: World, client: Client): void {
  for (const sessionId of sessionsInUse(world)) {
    const session = client.sessions.get(sessionId);
    if (!session) client.act('opens', sessionId, () => undefined);
    for (const prompt of session?.getOpenPrompts() ?? []) client.answer(sessionId, prompt);
  }
}

function whatClientsWaitFor({ evidence }: World, clients: TClients): string[] {
  return [
    ...[...evidence.waits].map(({ what }) => what),
    ...clients.filter((client) => !client.isConnected).map(({ name }) => `the ${name} is not connected`),
  ];
}

/** A client that has only just connected may not have rejoined its sessions yet. */
const activityOf = ({ disk, evidence }: World): number =>
  disk.appendCount + (evidence.counts['network: connections'] ?? 0);

/** Waits until nothing happens for a round and nothing is left. It gives what was left when time ran out. */
async function comeToRest(
  world: World,
  client: Client | undefined,
  findLeft: () => Promise<string[]>,
): Promise<string[]> {
  let left: string[] = [];

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = activityOf(world);
    if (client) openAndAnswer(world, client);
    await sleep(ROUND_MS);

    left = activityOf(world) === before ? await findLeft() : ['the logs keep growing, or clients keep connecting'];
    if (left.length === 0) break;
  }

  return left;
}

/** Whatever a session in use has been through, it must take one more turn. */
function takeLastTurns(world: World, clients: TClients): void {
  const { evidence } = world;

  for (const sessionId of sessionsInUse(world)) {
    clients[0].act('takes a last turn', sessionId, async (session) => {
      const audience = clients.filter(({ sessions }) => sessions.has(sessionId)).map(({ name }) => name);

      try {
        const { turnId, response } = await session.send('Still there?');
        evidence.lastTurns.push({ sessionId, turnId, response, audience });
      } catch (error) {
        evidence.violate(4, `${sessionId} could not take another turn: ${error}`);
      }
    });
  }
}

/** Stops the faults, and does only what people would: keeps one server up, and only later opens sessions and answers prompts. */
export async function settle(world: World, servers: Servers, clients: TClients): Promise<ILog[]> {
  const { disk, evidence } = world;
  const [client] = clients;
  let read: { logs: ILog[]; appendCount: number } | undefined;

  async function currentLogs(): Promise<ILog[]> {
    const { appendCount } = disk;
    if (read?.appendCount !== appendCount) read = { appendCount, logs: await readLogs(world) };
    return read.logs;
  }

  async function leftForClients(): Promise<string[]> {
    const busy = [...client.sessions].filter(([, session]) => session.isRunning());
    return [...whatClientsWaitFor(world, clients), ...busy.map(([sessionId]) => `a turn in ${sessionId}`)];
  }

  async function leftAnywhere(): Promise<string[]> {
    const logs = await currentLogs();
    return [...logs.flatMap((log) => unfinishedWork(log, evidence)), ...(await leftForClients())];
  }

  world.isCalm = true;
  disk.mend();
  evidence.note('The faults stop.');

  // Guarantee 8: with every client cut off, all work that does not wait for a person must end.
  servers.isReachable = false;
  for (const line of world.lines) line.cut();
  await leaveOneServer(world, servers);
  const stranded = await comeToRest(world, undefined, async () =>
    strandedWork(await currentLogs(), evidence, sessionsThatLostAMessage(world)),
  );
  if (stranded.length > 0) evidence.violate(8, `stranded with no client: ${stranded.join('; ')}`);

  servers.isReachable = true;
  await stopWhatLostAMessage(world, client);

  // This comes before the last turns, which would start again a session that had stopped.
  let left = await comeToRest(world, client, leftForClients);
  if (left.length === 0) {
    takeLastTurns(world, clients);
    left = await comeToRest(world, client, leftAnywhere);
  }

  if (left.length > 0) evidence.violate('settling', `still unfinished: ${left.join('; ')}`);
  return currentLogs();
}
