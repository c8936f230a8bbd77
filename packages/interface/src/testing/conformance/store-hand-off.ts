import { canHandOff, type IHandOff, type TStoreWithHandOff } from '../../session/ports/store.js';
import { commitAt, headerOf, type StoreScene, type TStoreChecks, writeWithBlob } from './store-scene.js';
import { assert, assertEqual, assertRejects } from './suite.js';

const DUE = commitAt(1, { summary: { wakeAt: 0 } });

/** A store that has none of the members passes, and one that has only some of them does not. */
function ifSupported(check: (scene: StoreScene, store: TStoreWithHandOff) => Promise<void>): TStoreChecks[string] {
  return async (scene) => {
    const { store } = scene;
    if (!store.getHandOff && !store.receiveHandOff && !store.acceptHandOff) return;

    assert(canHandOff(store), 'a store with one hand-off member to have all three');
    await check(scene, store);
  };
}

async function assertMarked(scene: StoreScene, direction: IHandOff['direction']): Promise<void> {
  assertEqual(await scene.store.getHandOff?.('a'), { handOffId: 'move-1', direction }, 'the mark');
  assertEqual(await scene.tryOpen('a'), { status: 'locked', reason: 'handed_off' }, 'opening');
  assertEqual(await scene.listIds({ wakeBy: 1 }), [], 'the due sessions');
}

async function sendAway(scene: StoreScene): Promise<void> {
  const writer = await scene.create('a', [DUE]);
  assert(writer.handOff, 'the writer to have handOff');

  await writer.handOff('move-1');
  await assertRejects(writer.append({ commit: commitAt(2) }), 'session_closed', 'appending after a hand-off');
}

export const HAND_OFF_CHECKS: TStoreChecks = {
  'hand-off, if supported: a session that has left can be read, but not opened or woken': ifSupported(
    async (scene, store) => {
      await sendAway(scene);
      await store.acceptHandOff('a', 'move-1');

      await assertMarked(scene, 'out');
      await scene.assertCommits('a', [DUE]);
      await scene.load('a');
    },
  ),

  'hand-off, if supported: a copy opens only once its own hand-off is accepted': ifSupported(async (scene, store) => {
    const write = await writeWithBlob(2, Uint8Array.of(7));
    await store.receiveHandOff(headerOf('a'), [{ commit: DUE }, write], 'move-1');
    await store.acceptHandOff('a', 'move-2');

    await assertMarked(scene, 'in');
    assertEqual([...((await store.getBlob('a', write.hash)) ?? [])], [7], 'the blob');

    await store.acceptHandOff('a', 'move-1');
    assertEqual(await store.getHandOff('a'), undefined, 'the mark');
    assertEqual(await scene.listIds({ wakeBy: 1 }), ['a'], 'the due sessions');
    await scene.open('a');
    await store.acceptHandOff('a', 'move-1');
  }),

  'hand-off, if supported: receiving leaves an existing session alone': ifSupported(async (scene, store) => {
    await scene.seed('a');

    await assertRejects(store.receiveHandOff(headerOf('a'), [], 'move-1'), 'session_exists', 'receiving');
    await scene.open('a');
  }),

  'hand-off, if supported: no mark outlives a deletion or a failed copy': ifSupported(async (scene, store) => {
    await sendAway(scene);
    await store.delete('a');

    const receiving = store.receiveHandOff(headerOf('b'), [{ commit: commitAt(5) }], 'move-2');
    await assertRejects(receiving, 'invalid_argument', 'receiving a commit that does not follow');

    for (const sessionId of ['a', 'b']) {
      await assertRejects(store.getHandOff(sessionId), 'session_not_found', 'asking for the mark');
      await scene.seed(sessionId);
      await scene.open(sessionId);
    }
  }),
};
