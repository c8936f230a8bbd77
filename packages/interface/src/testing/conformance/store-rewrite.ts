import type { ICommit, ICommitWrite, ISessionWriter } from '../../session/ports/store.js';
import { commitAt, headerOf, type StoreScene, snapshotAt, type TStoreChecks, writeWithBlob } from './store-scene.js';
import { assert, assertEqual, assertRejects, collect } from './suite.js';

type TRewriter = ISessionWriter & Required<Pick<ISessionWriter, 'rewrite'>>;

const OLD = [
  commitAt(1, { keys: [{ key: 'kept', result: 'old' }], summary: { name: 'old', preview: 'old', wakeAt: 0 } }),
  commitAt(2, { keys: [{ key: 'dropped' }] }),
  commitAt(3),
];
const NEW = commitAt(1, { id: 'new-1', keys: [{ key: 'kept', result: 'new' }], summary: { preview: 'new' } });

function canRewrite(writer: ISessionWriter): writer is TRewriter {
  return writer.rewrite !== undefined;
}

/** Gives a check the writer of session `a`. A store that has neither member passes, and one that has only one does not. */
function ifSupported(check: (scene: StoreScene, writer: TRewriter) => Promise<void>): TStoreChecks[string] {
  return async (scene) => {
    const writer = await scene.create(headerOf('a', { metadata: { note: 'old' } }), OLD);
    if (!scene.store.readLeftovers && !writer.rewrite) return;

    assert(scene.store.readLeftovers && canRewrite(writer), 'a store that erases to have rewrite and readLeftovers');
    await check(scene, writer);
  };
}

async function assertNoLeftovers({ store }: StoreScene): Promise<void> {
  assertEqual(store.readLeftovers && (await collect(store.readLeftovers('a'))), [], 'the leftovers');
}

async function bytesOf({ store }: StoreScene, sessionId: string, hash: string): Promise<number[] | null> {
  const bytes = await store.getBlob(sessionId, hash);
  return bytes ? [...bytes] : null;
}

async function assertUnchanged(scene: StoreScene, writer: ISessionWriter): Promise<void> {
  await writer.close();

  assertEqual((await scene.open('a')).record.header.metadata, { note: 'old' }, 'the metadata');
  await scene.assertCommits('a', OLD);
  assertEqual(await scene.find('a', ['kept']), [OLD[0]], 'the commit with a key');
}

export const REWRITE_CHECKS: TStoreChecks = {
  'rewrite, if supported: nothing is left of the old header, log, keys, snapshot or listing': ifSupported(
    async (scene, writer) => {
      const header = headerOf('a', { metadata: { note: 'new' } });
      await writer.saveSnapshot(snapshotAt(3));
      await scene.store.list();
      await writer.rewrite(header, [{ commit: NEW }]);

      const assertNew = async (): Promise<void> => {
        const { record } = await scene.load('a');
        assertEqual([record.header, record.snapshot ?? null], [header, null], 'the header and the snapshot');
        assertEqual(await collect(record.commits), [NEW], 'the commits');
        assertEqual(await scene.find('a', ['kept', 'dropped']), [NEW, undefined], 'the commits with keys');

        const [{ name = null, preview, metadata, wakeAt, updatedAt } = {}] = (await scene.store.list()).sessions;
        assertEqual(
          [name, preview, metadata, wakeAt, updatedAt],
          [null, 'new', header.metadata, null, NEW.at],
          'the row',
        );
        assertEqual(await scene.listIds({ metadata: { note: 'old' } }), [], 'the sessions with the old metadata');
        await assertNoLeftovers(scene);
      };

      await assertNew();
      await writer.close();
      await assertNew();
    },
  ),

  "rewrite, if supported: the session passes to the new header's owner": ifSupported(async (scene, writer) => {
    await scene.store.list();
    await writer.rewrite(headerOf('a', { owner: 'heir' }), [{ commit: NEW }]);

    assertEqual(await scene.listIds({ owner: 'heir' }), ['a'], "the new owner's sessions");
    assertEqual(await scene.listIds({ owner: headerOf('a').owner }), [], "the old owner's sessions");
  }),

  'rewrite, if supported: the writer keeps its lock, and goes on after the new log': ifSupported(
    async (scene, writer) => {
      await writer.rewrite(headerOf('a'), [{ commit: NEW }]);
      await scene.assertStatus('a', 'locked');

      await writer.saveSnapshot({ ...snapshotAt(1), commitId: NEW.id });
      await writer.append({ commit: commitAt(2) });
      await writer.close();

      await scene.open('a');
      await scene.assertCommits('a', [NEW, commitAt(2)]);
      await assertRejects(writer.rewrite(headerOf('a'), []), 'session_closed', 'rewriting with a closed writer');
    },
  ),

  'rewrite, if supported: blobs that are still named stay, and the others go from this session only': ifSupported(
    async (scene, writer) => {
      const kept = await writeWithBlob(4, Uint8Array.of(1));
      const dropped = await writeWithBlob(5, Uint8Array.of(2));
      const added = await writeWithBlob(2, Uint8Array.of(3));
      await writer.append(kept);
      await writer.append(dropped);
      await scene.seed('b', [await writeWithBlob(1, Uint8Array.of(2))]);

      await writer.rewrite(headerOf('a'), [{ commit: commitAt(1, { blobs: [kept.hash] }) }, added]);

      const blobs = await Promise.all([kept, dropped, added].map(({ hash }) => bytesOf(scene, 'a', hash)));
      assertEqual(blobs, [[1], null, [3]], 'the blobs');
      assertEqual(await bytesOf(scene, 'b', dropped.hash), [2], "the other session's blob");
      await assertNoLeftovers(scene);

      const naming = writer.append({ commit: commitAt(3, { blobs: [dropped.hash] }) });
      await assertRejects(naming, 'invalid_argument', 'naming a dropped blob without its bytes');
    },
  ),

  'rewrite, if supported: the writes may read the present log meanwhile': ifSupported(async (scene, writer) => {
    const write = await writeWithBlob(4, Uint8Array.of(1));
    const renamed = (commit: ICommit): ICommit => ({ ...commit, id: `new-${commit.seq}` });
    await writer.append(write);

    async function* writes(): AsyncGenerator<ICommitWrite> {
      for await (const commit of scene.store.readCommits('a')) {
        yield { commit: renamed(commit) };
        assertEqual(await scene.find('a', ['kept']), [OLD[0]], 'the commit with a key, meanwhile');
        assertEqual(await bytesOf(scene, 'a', write.hash), [1], 'the blob, meanwhile');
      }
    }

    await writer.rewrite(headerOf('a'), writes());
    await scene.assertCommits('a', [...OLD, write.commit].map(renamed));
  }),

  'rewrite, if supported: a commit that does not follow changes nothing': ifSupported(async (scene, writer) => {
    const rewriting = writer.rewrite(headerOf('a'), [{ commit: NEW }, { commit: commitAt(5) }]);
    await assertRejects(rewriting, 'invalid_argument', 'rewriting');
    await assertUnchanged(scene, writer);
  }),

  'rewrite, if supported: the header of another session changes nothing': ifSupported(async (scene, writer) => {
    await assertRejects(writer.rewrite(headerOf('b'), [{ commit: NEW }]), 'invalid_argument', 'rewriting');
    await assertUnchanged(scene, writer);
  }),

  'leftovers, if supported: a sound session has none, and a missing one is an error': ifSupported(
    async (scene, writer) => {
      await writer.saveSnapshot(snapshotAt(3));
      await writer.append(await writeWithBlob(4));
      await assertNoLeftovers(scene);

      await writer.close();
      await scene.store.delete('a');
      await assertRejects(assertNoLeftovers(scene), 'session_not_found', 'reading the leftovers');
    },
  ),
};
