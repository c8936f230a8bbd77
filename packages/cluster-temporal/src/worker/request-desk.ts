import { isHoldfastError } from '@holdfast/interface/session';
import { asError, type Ending, publicErrorOf } from '@holdfast/transport/internal';
import { Chore } from '../chore.js';
import type { ICluster } from '../cluster.js';
import type { IPostedRequest } from '../relay/inbox.js';
import type { IReply } from '../relay/messages.js';
import type { IPlacement } from '../relay/placements.js';
import { beginRequest, type IBegunRequest, type IRequestScope } from './begin-request.js';

/** A request that the store has failed under this many attempts gets that failure as its reply. */
const MAX_TAKES = 5;

/** What a desk needs of the stay that it belongs to. */
export interface IDeskScope extends IRequestScope {
  /** Once it has come, what has no result is left for the next attempt. The desk ends it when the store fails. */
  ending: Ending;
  lastSeq(): number;
  onAnswer(): void;
}

/** Takes one session's requests from the inbox, begins them in order, and answers each when it is done. */
export class RequestDesk {
  readonly #underWay = new Map<string, Promise<void>>();
  readonly #taking: Chore;

  constructor(
    private readonly cluster: ICluster,
    private readonly placement: IPlacement,
    private readonly scope: IDeskScope,
  ) {
    this.#taking = new Chore(() => this.#take(), this.#fail);
  }

  get isIdle(): boolean {
    return this.#taking.isIdle && this.#underWay.size === 0;
  }

  look(): Promise<void> {
    return this.#taking.run();
  }

  /** Resolves when no request that has begun is still waiting for its reply to be stored. */
  async drain(): Promise<void> {
    await this.look();
    await Promise.all(this.#underWay.values());
  }

  readonly #fail = (error: unknown): void => this.scope.ending.end(asError(error));

  async #take(): Promise<void> {
    const { ending } = this.scope;
    if (ending.reason) return;

    for (const request of await this.cluster.inbox.take(this.placement, [...this.#underWay.keys()])) {
      if (ending.reason) return;

      const begun = beginRequest(this.scope, request);
      const answered = this.#answer(request, begun).catch(this.#fail);

      this.#underWay.set(request.id, answered);
      void answered.then(() => this.#underWay.delete(request.id));
      await Promise.allSettled([begun]);
    }
  }

  async #answer({ id, takes }: IPostedRequest, begun: Promise<IBegunRequest>): Promise<void> {
    const { scope, cluster } = this;
    let outcome: Omit<IReply, 'seq'>;

    try {
      outcome = { result: await (await begun).result };
    } catch (error) {
      const isStoreFailure = isHoldfastError(error, 'outcome_unknown', 'store_failed');
      if (takes < MAX_TAKES && (isStoreFailure || scope.ending.reason)) throw error;

      outcome = { error: publicErrorOf(error, cluster.report) };
    }

    const reply = { ...outcome, seq: scope.lastSeq() };
    await cluster.inbox.answer(id, JSON.stringify(reply));

    scope.publish({ type: 'answered', id, reply });
    scope.onAnswer();
  }
}
