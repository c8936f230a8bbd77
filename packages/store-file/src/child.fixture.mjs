import { writeSync } from 'node:fs';
import { NodeSessionStore } from '../dist/index.js';

const [program, root] = process.argv.slice(2);
const store = new NodeSessionStore(root);

const say = (value) => writeSync(1, `${JSON.stringify(value)}\n`);
const stayAlive = () => new Promise((resolve) => process.stdin.on('end', resolve).resume());

const writeAt = (seq, length) => {
  const entries = [{ type: 'warning', seq, at: seq, code: 'note', message: 'x'.repeat(length) }];
  const commit = {
    seq,
    id: `commit-${seq}`,
    at: seq,
    entries,
    keys: [{ key: `key-${seq}` }],
    summary: { wakeAt: seq },
  };
  return { commit };
};

const openAtEnd = async () => {
  const { writer, record } = await store.open('a');
  let seq = record.snapshot?.seq ?? 0;
  for await (const commit of record.commits) seq = commit.seq;
  return { writer, seq };
};

const appendUpTo = async (last, length) => {
  const { writer, seq: stored } = await openAtEnd();

  for (let seq = stored + 1; seq <= last; seq++) {
    await writer.append(writeAt(seq, length));
    say(seq);
    if (seq % 7 === 0) await writer.saveSnapshot({ seq, commitId: `commit-${seq}`, foldVersion: 1, state: { seq } });
  }

  await writer.close();
};

const programs = {
  hold: async () => {
    say((await store.open('a')).status);
    await stayAlive();
  },

  appendForever: () => appendUpTo(Number.POSITIVE_INFINITY, 20_000),

  appendHundred: () => appendUpTo(100, 5000),

  fillDisk: async () => {
    const { writer } = await openAtEnd();
    const attempt = (write) => writer.append(write).catch(({ code, message }) => ({ code, message }));

    let seq = 1;
    let failure;
    while (!failure) failure = await attempt(writeAt(seq++, 3000));

    say({ failure, stored: seq - 2, next: await attempt(writeAt(seq - 1, 1)) });
    await writer.close();
  },

  createSlowly: async () => {
    const writes = async function* () {
      yield writeAt(1, 10);
      say('half done');
      await stayAlive();
    };

    await store.create({ formatVersion: 1, sessionId: 'a', createdAt: 1, owner: 'owner', metadata: {} }, writes());
  },

  readAll: async () => say((await openAtEnd()).seq),

  tryBoth: async () => {
    const failure = await store.open('a').catch(({ code, message }) => ({ code, message }));
    say({ failure, loaded: (await store.load('a')).status });
  },
};

await programs[program]();
