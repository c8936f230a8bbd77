import { toBase64 } from '../../base/bytes.js';
import type { ICommitWrite } from '../../session/ports/store.js';
import { commitAt, everyByte, type StoreScene, type TStoreChecks, writeWithBlob } from './store-scene.js';
import { assertEqual, assertRejects } from './suite.js';

async function assertBlob(scene: StoreScene, sessionId: string, hash: string, expected?: Uint8Array): Promise<void> {
  const actual = await scene.store.getBlob(sessionId, hash);
  assertEqual(actual && toBase64(actual), expected && toBase64(expected), `the blob in session "${sessionId}"`);
}

/** Blobs, which come with commits and go with sessions. */
export const BLOB_CHECKS: TStoreChecks = {
  'stores the blobs that a commit brings, even an empty one': async (scene) => {
    const first = await writeWithBlob(1);
    const second = await writeWithBlob(2, new Uint8Array());
    const writer = await scene.create('a', [first]);
    await writer.append(second);
    await assertBlob(scene, 'a', second.hash, new Uint8Array());

    await writer.close();
    await assertBlob(scene, 'a', first.hash, everyByte());
  },

  'gives a blob only to a session that refers to it': async (scene) => {
    const write = await writeWithBlob(1);
    await (await scene.create('a')).append(write);
    await scene.seed('b', [commitAt(1, { keys: [{ key: write.hash }, { key: `blob:${write.hash}` }] })]);

    await assertBlob(scene, 'b', write.hash, undefined);
    for (const hash of ['0'.repeat(64), '', '../a']) await assertBlob(scene, 'a', hash, undefined);
  },

  'refuses a commit that comes without the bytes of a new blob, and takes one that names a blob it has': async (
    scene,
  ) => {
    const write = await writeWithBlob(1);
    await (await scene.create('a')).append(write);
    const writer = await scene.create('b');

    const { commit, hash, blobs } = write;
    const refused: Record<string, ICommitWrite> = {
      'other bytes': { commit, blobs: new Map([[hash, Uint8Array.of(1)]]) },
      'a name that is no hash': { commit: { ...commit, blobs: ['../a'] } },
      'one of two blobs': { commit: { ...commit, blobs: [hash, '0'.repeat(64)] }, blobs },
      'no bytes, even after a refused commit has brought them': { commit },
    };

    for (const [name, each] of Object.entries(refused)) {
      await assertRejects(() => writer.append(each), 'invalid_argument', `an append with ${name}`);
    }
    await scene.assertCommits('b', []);

    await writer.append(write);
    await writer.append({ commit: commitAt(2, { blobs: [hash] }) });
  },

  'keeps a shared blob while any session refers to it': async (scene) => {
    const write = await writeWithBlob(1);
    for (const id of ['a', 'b']) await scene.seed(id, [write]);

    await scene.store.delete('a');
    await assertBlob(scene, 'b', write.hash, everyByte());

    await scene.seed('a');
    await assertBlob(scene, 'a', write.hash, undefined);
  },

  'keeps a blob that arrives while its last session is deleted': async (scene) => {
    const write = await writeWithBlob(1);
    await scene.seed('a', [write]);
    const writer = await scene.create('b');

    await Promise.all([writer.append(write), scene.store.delete('a')]);
    await assertBlob(scene, 'b', write.hash, everyByte());
  },

  'shares no bytes with its callers': async (scene) => {
    const bytes = everyByte();
    const write = await writeWithBlob(1, bytes);
    await (await scene.create('a')).append(write);

    bytes.fill(0);
    (await scene.store.getBlob('a', write.hash))?.fill(0);
    await assertBlob(scene, 'a', write.hash, everyByte());
  },
};
