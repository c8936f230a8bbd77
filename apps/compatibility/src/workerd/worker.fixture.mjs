// A worker whose objects each run the check that a request names, on a store in their own storage.
import { eraseFor } from '@holdfast/interface/host';
import { FORMAT_VERSION } from '@holdfast/interface/session';
import { storeConformanceCases } from '@holdfast/interface/session/testing';
import { hashBlob } from '@holdfast/interface/store';
import { durableObjectDriver, SqliteSessionStore } from '@holdfast/store-sqlite';

const header = { formatVersion: FORMAT_VERSION, sessionId: 'a', createdAt: 1, owner: 'owner', metadata: {} };
const saying = (seq, name) => ({ seq, id: `c${seq}`, at: seq, entries: [{ type: 'info_change', seq, at: seq, name }] });
const idsWith = async (store, word) => (await store.search({ words: [word] })).sessions.map((each) => each.sessionId);

const ACTIONS = {
  async conform(store, _storage, name) {
    const { run } = storeConformanceCases(() => store).find((each) => each.name === name);
    await run();
    return 'passed';
  },

  /** A commit, its words, a snapshot and a blob, each of which is several times what a row may hold. */
  async storeLargeValues(store) {
    const words = Array.from({ length: 200_000 }, (_, index) => `${'é'.repeat(20)}${index}`);
    const text = `${words.join(' ')} \0 \ud83d last`;
    const bytes = Uint8Array.from({ length: 7_000_000 }, (_, index) => index % 251);
    const hash = await hashBlob(bytes);
    const commit = { ...saying(1, text), blobs: [hash] };

    const writer = await store.create(header, [{ commit, blobs: new Map([[hash, bytes]]) }]);
    await writer.saveSnapshot({ seq: 1, commitId: commit.id, foldVersion: 1, state: text });

    const [stored] = await Array.fromAsync(store.readCommits('a'));
    return {
      commit: stored.entries[0].name === text,
      snapshot: (await store.load('a')).record.snapshot.state === text,
      blob: (await hashBlob(await store.getBlob('a', hash))) === hash,
      found: await idsWith(store, 'last'),
    };
  },

  /** The object goes on running after `deleteAll`, and the new tables give out the same numbers again. */
  async emptyAndGoOn(store, storage) {
    const old = await store.create(header, [{ commit: saying(1, 'old') }]);
    await storage.deleteAll();

    const { sessions } = await store.list();
    await store.create({ ...header, sessionId: 'b' }, [{ commit: saying(1, 'new') }]);
    const refusal = await old.append({ commit: saying(2, 'old') }).catch((error) => error.code);
    await old.close();

    return { sessions, refusal, found: await idsWith(store, 'old'), status: (await store.open('b')).status };
  },

  async createAndHold(store, storage) {
    storage.sql.exec('CREATE TABLE commits (note TEXT)');
    await store.create(header, [{ commit: saying(1, 'the card is zq4111zq') }]);
    return new SqliteSessionStore(durableObjectDriver(storage)).open('a');
  },

  async openAndErase(store, storage) {
    const tablesWithText = () =>
      ['holdfast_commits', 'holdfast_words_content', 'holdfast_words_data'].filter((table) =>
        storage.sql
          .exec(`SELECT * FROM ${table}`)
          .toArray()
          .flatMap(Object.values)
          .some((value) =>
            (value instanceof ArrayBuffer ? new TextDecoder().decode(value) : `${value}`).includes('4111zq'),
          ),
      );

    const before = tablesWithText();
    const { isComplete } = await eraseFor(undefined, { store }, 'a', { texts: ['zq4111zq'] });
    return { before, isComplete, after: tablesWithText(), found: await idsWith(store, 'card') };
  },
};

export class Sessions {
  constructor({ storage }) {
    this.storage = storage;
    this.store = new SqliteSessionStore(durableObjectDriver(storage));
  }

  async fetch(request) {
    const { action, argument } = await request.json();
    const result = await ACTIONS[action](this.store, this.storage, argument).catch((error) => error.stack);
    return Response.json(result);
  }
}

export default {
  fetch: (request, { SESSIONS }) => SESSIONS.get(SESSIONS.idFromName(new URL(request.url).pathname)).fetch(request),
};
