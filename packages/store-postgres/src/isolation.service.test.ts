import { expect, it, onTestFinished } from 'vitest';
import { eventually, headerOf, sql, temporaryPool, temporaryStore, writeWithBlob } from './store.fixture.js';

it.each(['read committed', 'repeatable read', 'serializable'])(
  'removes a blob whose last two sessions are deleted at once, where the default is %s',
  async (level) => {
    const source = temporaryPool({ options: `-c default_transaction_isolation=${level.replace(' ', '\\ ')}` });
    const { store, schema } = temporaryStore({ source });
    const write = await writeWithBlob(1, Buffer.from('private'));
    for (const id of ['a', 'b']) await (await store.create(headerOf(id), [write])).close();

    // Both deletions have taken their snapshots by the time that they wait for this lock.
    const other = await temporaryPool().connect();
    onTestFinished(() => other.release());
    await other.query(`BEGIN; SELECT FROM ${schema}.blobs FOR UPDATE`);

    const deletions = Promise.all([store.delete('a'), store.delete('b')]);
    const waiting = `SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND strpos(query, $1) > 0`;
    await eventually(() => sql(waiting, [schema])).toHaveLength(2);
    await other.query('COMMIT');
    await deletions;

    expect(await sql(`SELECT hash FROM ${schema}.blobs`)).toEqual([]);
  },
);
