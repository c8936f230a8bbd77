import { writeSync } from 'node:fs';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { PostgresSessionStore } from '../dist/index.js';

const { usesPool, ...options } = JSON.parse(process.argv[2]);
const url = process.env.HOLDFAST_TEST_POSTGRES;
const source = usesPool ? new pg.Pool({ connectionString: url, idleTimeoutMillis: 1000 }) : url;
const store = new PostgresSessionStore(source, options);

let writer;
const append = (seq) => writer.append({ commit: { seq, id: `child-${seq}`, at: seq, entries: ['x'.repeat(2000)] } });
const say = (value) => writeSync(1, `${JSON.stringify(value)}\n`);

const commands = {
  ping: async () => 'pong',
  migrate: (steps) => store.database.migrate('extra', steps).then(() => 'migrated'),
  append: (seq) => append(seq).then(() => 'stored'),

  async open() {
    const outcome = await store.open('a');
    writer = outcome.writer;
    return outcome.status;
  },

  async appendForEver() {
    for (let seq = 1; ; seq++) {
      await append(seq);
      say(seq);
    }
  },
};

// Nothing is closed when the input ends: the process must finish by itself.
for await (const line of createInterface({ input: process.stdin })) {
  const [name, argument] = JSON.parse(line);
  say(await commands[name](argument).catch((error) => error.code ?? error.message));
}
