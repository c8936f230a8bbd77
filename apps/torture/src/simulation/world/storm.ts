import type { Client } from '../cast/client.js';
import type { Customer } from '../cast/customer.js';
import { erase, plant } from '../cast/erasing.js';
import { type IOperation, OPERATIONS } from '../cast/operations.js';
import type { Servers } from '../cast/servers.js';
import type { Dice } from '../machine/dice.js';
import { sleep } from '../machine/time.js';
import { damageCache, damageLog, type IDamage, repairLog } from './damage.js';
import { FAULTS } from './faults.js';
import { FIRST_SESSIONS, type World } from './world.js';

/** Most runs are short. The few long ones reach snapshots and long histories. */
const MOST_STEPS = [12, 12, 16, 16, 24, 60] as const;

/** Each run has little of some things and much more of others, which reaches states that an even mix does not. */
function skewed<TItem extends { weight: number }>(dice: Dice, items: readonly TItem[]): TItem[] {
  return items.map((item) => ({ ...item, weight: item.weight * dice.pick([0.1, 1, 1, 3]) }));
}

function operate(world: World, clients: readonly Client[], operations: readonly IOperation[]): void {
  const { dice, evidence, sessionIds } = world;
  const client = dice.pick(clients);
  const operation = dice.weighted(operations);
  const sessionId = dice.chance(0.5) ? sessionIds[0] : dice.pick(sessionIds);
  if (!client || !operation) return;

  client.act(operation.name, sessionId, async (session) => {
    await operation.perform(session, world, client);
    evidence.count(`operations: ${operation.name}`);
  });
}

function plantOrErase(world: World, clients: readonly Client[]): void {
  const { dice, disk, evidence } = world;
  const client = dice.pick(clients);
  const sessionId = dice.pick(FIRST_SESSIONS);

  if (evidence.secrets.every(({ isErased }) => isErased) || dice.chance(0.4)) {
    client?.act('plants a secret', sessionId, (session) => plant(session, world, client));
    return;
  }

  // An erasure is short, so the other faults seldom fall inside one.
  if (dice.chance(0.5)) disk.spoilLaterChange(dice.pick(['crash', 'error']), dice.between(0, 25));
  else if (dice.chance(0.2)) disk.spoilNextSync();
  client?.act('erases', sessionId, () => erase(world, client, sessionId));
}

/** Random operations and faults, one after another, none waiting for the last. */
export async function storm(
  world: World,
  servers: Servers,
  clients: readonly Client[],
  customer: Customer,
): Promise<void> {
  const { dice } = world;
  const operations = skewed(dice, OPERATIONS);
  const faults = skewed(dice, FAULTS);
  const faultRate = dice.pick([0.15, 0.25, 0.4]);
  const damageRate = dice.pick([0, 0, 0.03]);
  const pace = dice.pick([200, 1000, 3000]);
  const drivers = clients.filter((client) => client.mode === 'drive');
  let damage: IDamage | undefined;

  for (let steps = dice.between(5, dice.pick(MOST_STEPS)); steps > 0; steps--) {
    await sleep(dice.delay(pace));
    if (servers.listening.length === 0 && dice.chance(0.7)) servers.start();

    if (dice.chance(faultRate)) dice.weighted(faults)?.strike(world, servers);
    else operate(world, drivers, operations);

    if (dice.chance(0.1)) dice.pick(clients)?.act('opens', dice.pick(world.sessionIds), () => undefined);
    if (dice.chance(0.15)) customer.act();
    if (world.hasSecrets && dice.chance(0.3)) plantOrErase(world, drivers);
    if (dice.chance(damageRate)) damageCache(world, damage);
    if (!damage && dice.chance(damageRate)) damage = await damageLog(world);

    if (damage && (steps === 1 || dice.chance(0.2))) {
      await repairLog(world, damage);
      damage = undefined;
    }
  }
}
