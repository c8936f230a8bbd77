import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createApp, type IApp } from '@holdfast/framework';
import {
  type IInteractiveSession,
  type IInteractiveSessionStore,
  type ITurnHandle,
  isHoldfastError,
  messageOf,
  type TPrompt,
} from '@holdfast/interface/session';
import type { Dice } from '../workload/dice.js';
import { randomOrder, shopModel, shopTools } from '../workload/shop.js';
import { during, type TWitness } from './facts.js';
import { witnessedStore } from './witnessed-store.js';

/** Sessions that work side by side, and outlive every process. */
const LASTING_SESSIONS = ['lasting-1', 'lasting-2'];

/** The hash that names a blob. */
export function hashOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Uses an app as a product would, and tells a witness all that it is promised. */
export class Shopkeeper {
  readonly app: IApp;

  constructor(
    store: IInteractiveSessionStore,
    private readonly dice: Dice,
    private readonly tell: TWitness,
    /** Runs between `recover()` and the first use of a session. */
    private readonly afterRecover?: (app: IApp) => Promise<void>,
  ) {
    this.app = createApp({
      store: witnessedStore(store, tell),
      model: shopModel,
      tools: shopTools((run) =>
        during(tell, 'tool', () => {
          tell({ type: 'ran', ...run });
          return sleep(1);
        }),
      ),
      onError(error): void {
        // A turn that kills keep landing in is given up, and that is its outcome.
        if (!isHoldfastError(error, 'turn_crashed')) tell({ type: 'problem', message: messageOf(error) });
      },
    });
  }

  /** Sees every turn that an earlier process left to its end, and gives the ids of all the sessions. */
  recover(): Promise<string[]> {
    return during(this.tell, 'recovery', async () => {
      await this.app.recover();
      await this.afterRecover?.(this.app);
      const sessionIds = (await this.app.listSessions()).sessions.map(({ sessionId }) => sessionId);

      await Promise.all(sessionIds.map((sessionId) => this.#finishTurns(sessionId)));
      return sessionIds;
    });
  }

  /** Recovers, and then takes so many steps in each lasting session. */
  async work(steps: number): Promise<void> {
    const leftOver = (await this.recover()).filter((sessionId) => !LASTING_SESSIONS.includes(sessionId));

    await Promise.all([
      ...leftOver.map((sessionId) => this.#delete(sessionId)),
      ...LASTING_SESSIONS.map(async (sessionId) => {
        for (let step = 0; step < steps; step++) await this.#withSession(sessionId, (session) => this.#step(session));
      }),
    ]);
  }

  #finishTurns(sessionId: string): Promise<void> {
    return this.#withSession(sessionId, async (session) => {
      const { turnId } = session.getState().turn ?? {};
      const turnIds = [...(turnId ? [turnId] : []), ...session.getQueue().map((turn) => turn.turnId)];
      for (const id of turnIds) await this.#await(sessionId, await session.getTurn(id));
    });
  }

  async #withSession(sessionId: string, use: (session: IInteractiveSession) => Promise<void>): Promise<void> {
    const session = await this.app.session({ sessionId });
    this.tell({ type: 'created', sessionId });

    session.onPrompt((prompt) => this.#answer(session, prompt));
    await use(session);
    await session.release();
  }

  async #step(session: IInteractiveSession): Promise<void> {
    const { dice, tell } = this;

    if (dice.chance(0.2)) await this.#passThrough(`brief-${dice.seed()}`);
    if (dice.chance(0.2)) {
      const fork = await during(tell, 'fork', () => session.fork());
      tell({ type: 'created', sessionId: fork.getSessionId() });
      await fork.release();
      await this.#passThrough(fork.getSessionId());
    }

    await this.#takeTurns(session, 1 + dice.below(3));
    if (dice.chance(0.3)) await during(tell, 'compaction', () => session.compact());
  }

  async #passThrough(sessionId: string): Promise<void> {
    await this.#withSession(sessionId, (session) => this.#takeTurns(session, 1));
    await this.#delete(sessionId);
  }

  async #delete(sessionId: string): Promise<void> {
    this.tell({ type: 'deleting', sessionId });
    await this.app.deleteSession(sessionId);
    this.tell({ type: 'deleted', sessionId });
  }

  async #takeTurns(session: IInteractiveSession, count: number): Promise<void> {
    const { dice } = this;
    const sessionId = session.getSessionId();
    const handles: ITurnHandle[] = [];

    while (handles.length < count) {
      // There are few different files, so that sessions which are deleted share them with sessions which are not.
      const files = dice.chance(0.3) ? [Buffer.alloc(50_000, 0xf8 + dice.below(6))] : [];
      const attachments = files.map((data) => ({ mediaType: 'application/octet-stream', data }));
      const input = randomOrder(dice);

      const handle = await session.submit(input, { attachments });
      this.tell({ type: 'accepted', sessionId, turnId: handle.turnId, input, fileHashes: files.map(hashOf) });
      handles.push(handle);
    }

    for (const handle of handles) await this.#await(sessionId, handle);
  }

  async #await(sessionId: string, { turnId, completed }: ITurnHandle): Promise<void> {
    const outcome = await completed.then(
      ({ stopReason }) => stopReason,
      (error: unknown) => (isHoldfastError(error) ? error.code : messageOf(error)),
    );
    this.tell({ type: 'ended', sessionId, turnId, outcome });
  }

  #answer(session: IInteractiveSession, { promptId, callId = '' }: TPrompt): Promise<void> {
    const sessionId = session.getSessionId();
    const answer = this.dice.chance(0.8) ? 'allow' : 'deny';

    return during(this.tell, 'approval', async () => {
      await sleep(1);
      if (answer === 'allow') this.tell({ type: 'allowing', sessionId, callId });
      await session.resolvePermission(promptId, answer);
      this.tell({ type: 'answered', sessionId, callId, answer });
    });
  }
}
