import { applyUpdate, commitIdOf, deltasOf } from '@holdfast/interface/host';
import type { ISessionState } from '@holdfast/interface/log';
import {
  fromErrorData,
  type IHoldfastError,
  type ISessionLink,
  type TLiveEvent,
  type TSessionUpdate,
} from '@holdfast/interface/session';
import type { TNews } from '../relay/messages.js';

/** What a broadcast tells the worker. */
export interface IBroadcastListener {
  publish(news: TNews): void;
  onCommit(): void;
  /** The app has let go of the session for some other reason than a request to. */
  onLoss(error: IHoldfastError): void;
}

/** Keeps a session loaded in this worker's app, and passes on to the gateways all that happens in it. */
export class Broadcast {
  /** The session's state when it was last heard of. */
  state: ISessionState | undefined;

  #link: ISessionLink | undefined;
  #lastCommitId = '';

  constructor(private readonly listener: IBroadcastListener) {}

  get isOn(): boolean {
    return this.#link !== undefined;
  }

  async start(link: ISessionLink): Promise<void> {
    this.#link = link;

    try {
      await link.watch((update, shared) => {
        if (this.#link === link) this.#pass(update, shared);
      });
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Sends the reply in progress from its start, for a gateway that has missed some of it. */
  replay(): void {
    const live = this.isOn ? this.state?.live : undefined;

    for (const event of live ? deltasOf(live) : []) this.#publishLive(event);
    this.listener.publish({ type: 'replayed' });
  }

  /** Lets go of the link, and with that of a session that has nothing to do. */
  async stop(): Promise<void> {
    const link = this.#link;
    this.#link = undefined;
    await link?.close();
  }

  #publishLive(event: TLiveEvent): void {
    this.listener.publish({ type: 'live', after: this.#lastCommitId, seq: this.state?.seq ?? 0, event });
  }

  #pass(update: TSessionUpdate, shared?: ISessionState): void {
    const { publish, onCommit, onLoss } = this.listener;
    const before = update.type === 'state' ? update.state : this.state;
    this.state = shared ?? (before && applyUpdate(before, update));

    switch (update.type) {
      case 'live':
        this.#publishLive(update.event);
        return;
      case 'state':
        this.#lastCommitId = commitIdOf(update.cursor);
        publish({ type: 'changed', seq: update.state.seq });
        return;
      case 'commit': {
        const after = this.#lastCommitId;
        this.#lastCommitId = commitIdOf(update.cursor);
        publish({ type: 'commit', after, id: this.#lastCommitId, entries: update.entries });
        onCommit();
        return;
      }
      case 'closed':
        this.#link = undefined;
        if (update.error.code === 'session_closed') publish(update);
        else if (update.error.code !== 'session_not_found') onLoss(fromErrorData(update.error));
    }
  }
}
