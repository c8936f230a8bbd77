import type { Client } from '../cast/client.js';
import type { Servers } from '../cast/servers.js';
import { unfinishedWork } from '../checks/unfinished-work.js';
import { sleep } from '../machine/time.js';
import { type ILog, readLogs } from './logs.js';
import type { World } from './world.js';

const ROUND_MS = 10_000;

/** An hour of simulated time, which is longer than all the jumps back that a run is likely to make. */
const MOST_ROUNDS = 360;

/** Longer than a client takes to notice a silent line and come back. */
const RECONNECTION_MS = 90_000;

const LAST_TURN = 'last-turn';

/** Leaves one server, which then looks for unfinished work once, as it does when it starts. */
async function leaveOneServer(world: World, servers: Servers): Promise<void> {
  const survivor = world.dice.pick(servers.listening) ?? servers.start();
  for (const server of servers.listening) if (server !== survivor) server.close();

  await sleep(ROUND_MS);
  for (const { process } of servers.alive) {
    if (process !== survivor.process) world.evidence.violate('settling', `${process.name} never finished closing`);
  }
  survivor.recover();
}

function openAndAnswer({ sessionIds }: World, clients: readonly Client[]): void {
  for (const client of clients) {
    for (const sessionId of sessionIds) {
      const session = client.sessions.get(sessionId);
      if (!session) client.act('opens', sessionId, () => undefined);
      if (client.mode === 'drive')
        for (const prompt of session?.getOpenPrompts() ?? []) client.answer(sessionId, prompt);
    }
  }
}

/** Waits until the logs hold no unfinished work and no client waits for anything. It gives what is left. */
async function comeToRest(world: World, clients: readonly Client[]): Promise<{ logs: ILog[]; left: string[] }> {
  const { disk, evidence } = world;
  let logs: ILog[] = [];
  let left: string[] = [];
  let readAt = -1;

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = disk.appendCount;
    openAndAnswer(world, clients);
    await sleep(ROUND_MS);
    left = ['the logs keep growing'];
    if (disk.appendCount !== before) continue;

    left = [...evidence.waits].map(({ what }) => what);
    if (left.length > 0 && round < MOST_ROUNDS - 1) continue;

    if (readAt !== before) logs = await readLogs(world);
    readAt = before;
    left.unshift(...logs.flatMap((log) => unfinishedWork(log, evidence)));
    if (left.length === 0) break;
  }

  return { logs, left };
}

/** What waited for a message that was destroyed waits for good, so a person has to stop it. */
async function stopWhatLostAMessage(world: World, client: Client): Promise<void> {
  const lostMessage = [...world.evidence.destroyed.values()].some((lines) => /"(peer|outbox_added)"/.test(lines));
  if (!lostMessage) return;

  await sleep(RECONNECTION_MS);
  for (const sessionId of world.disk.sessionIds()) client.act('shutdown', sessionId, (session) => session.shutdown());
  await sleep(ROUND_MS);
}

/** Whatever a session has been through, it must take one more turn. */
function takeLastTurns({ sessionIds, evidence }: World, client: Client): void {
  for (const sessionId of sessionIds) {
    client.act('takes a last turn', sessionId, (session) =>
      session.send('Still there?', { turnId: LAST_TURN }).catch((error: unknown) => {
        evidence.violate(4, `${sessionId} could not take another turn: ${error}`);
      }),
    );
  }
}

/** Stops the faults, and does only what people would: keeps one server up, opens sessions and answers prompts. */
export async function settle(world: World, servers: Servers, clients: readonly [Client, ...Client[]]): Promise<ILog[]> {
  world.isCalm = true;
  world.disk.mend();
  world.evidence.note('The faults stop.');

  await leaveOneServer(world, servers);
  await stopWhatLostAMessage(world, clients[0]);
  await sleep(RECONNECTION_MS);

  let rest = await comeToRest(world, clients);
  if (rest.left.length === 0) {
    takeLastTurns(world, clients[0]);
    rest = await comeToRest(world, clients);
  }

  if (rest.left.length > 0) world.evidence.violate('settling', `still unfinished: ${rest.left.join('; ')}`);
  return rest.logs;
}
