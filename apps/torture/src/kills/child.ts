// The process that is killed. It loads, waits for its orders, and then works without end, printing facts.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { z } from 'zod';
import { Dice } from '../workload/dice.js';
import { Shopkeeper } from './shopkeeper.js';

const STANDARD_OUTPUT = 1;

process.on('disconnect', () => process.exit(1));

const [orders] = await once(process, 'message');
const { folder, seed } = z.object({ folder: z.string(), seed: z.int() }).parse(orders);

const shopkeeper = new Shopkeeper(folder, new Dice(seed), (fact) => {
  writeSync(STANDARD_OUTPUT, `${JSON.stringify(fact)}\n`);
});
await shopkeeper.work(Number.POSITIVE_INFINITY);
