import { parseOperationArgs, turnStatusSchema } from '@holdfast/interface/host';
import type { ISessionState } from '@holdfast/interface/log';
import {
  type ICaller,
  isHoldfastError,
  OPERATIONS,
  type TMessage,
  type TOperationArgs,
  type TOperationResult,
  type TPrompt,
  type TTurnStatus,
} from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import { createNotice, type INotice, isForStaff, readNotices, type TNotices } from '@holdfast/transport/adapter';
import type { EndSignal, TWatchMessage } from '@holdfast/transport/carrier';
import { historyOf, type IPostedText } from './posted-history.js';

const EARLIER_FILES = 'The files of earlier messages are left out. Attach again those that the model should see.';

/** What a person says in one message. */
export type TSaid = Pick<TOperationArgs<'submit'>, 'input' | 'attachments'>;

/** One caller's view of the session behind a chat or thread. Whatever it does can be repeated without harm. */
export class Chat {
  /** What this request's sender must be told of what it posted. */
  readonly notices: INotice[] = [];

  constructor(
    private readonly gateway: IGateway,
    private readonly caller: ICaller,
    readonly sessionId: string,
  ) {}

  /** The most that one request may bring. */
  get maxBytes(): number {
    return this.gateway.limits.messageBytes;
  }

  /** A chat has no session until its first message. */
  async findState(): Promise<ISessionState | undefined> {
    try {
      return await this.gateway.readState(this.caller, { sessionId: this.sessionId });
    } catch (error) {
      if (isHoldfastError(error, 'session_not_found')) return undefined;
      throw error;
    }
  }

  /**
   * The message's id becomes the turn's, so that one which is sent again finds its turn. The messages
   * before it count only if the session has had none, and never from a `chat` caller, who could forge replies.
   */
  async submit(turnId: string, said: TSaid, earlier: readonly IPostedText[]): Promise<TTurnStatus> {
    const submit = this.prepare(turnId, said);
    const isLoaded = await this.#beginWith(historyOf(earlier));
    if (isLoaded && earlier.some(({ hasFiles }) => hasFiles)) {
      this.notices.push(createNotice(turnId, 'history', EARLIER_FILES));
    }

    try {
      return await submit();
    } catch (error) {
      if (!isHoldfastError(error, 'session_not_found')) throw error;
    }

    await this.#create();
    return submit();
  }

  /** Checks a message at once, so that nothing is changed for one that is refused, and gives what submits it. */
  prepare(turnId: string, said: TSaid): () => Promise<TTurnStatus> {
    const args = parseOperationArgs('submit', { ...said, turnId });
    return async () => turnStatusSchema.parse(await this.#call('submit', args));
  }

  /** A host that cannot go back has none. */
  async listCheckpoints(): Promise<TOperationResult<'listCheckpoints'>> {
    try {
      return OPERATIONS.listCheckpoints.result.parse(await this.#call('listCheckpoints', {}));
    } catch (error) {
      if (isHoldfastError(error, 'capability_unavailable')) return [];
      throw error;
    }
  }

  async rewind(checkpointId: string): Promise<void> {
    await this.#call('rewind', { checkpointId });
  }

  /** A file of the conversation, as base64. */
  async readFile(hash: string): Promise<string> {
    return OPERATIONS.readBlob.result.parse(await this.#call('readBlob', { hash })).data;
  }

  /** Whether a prompt is one that this caller must leave to staff. */
  isForStaff(prompt: TPrompt): boolean {
    return isForStaff(this.caller, prompt);
  }

  async getTurn(turnId: string): Promise<TTurnStatus> {
    return turnStatusSchema.parse(await this.#call('getTurn', { turnId }));
  }

  /** What the senders of the conversation's turns were told. */
  readNotices(state: ISessionState | undefined): Promise<TNotices> {
    return readNotices(state?.branch.messages ?? [], (turnId) => this.getTurn(turnId));
  }

  /** The first answer stands, whoever gave it, and the stream goes on to show what came of it. */
  async resolve<TName extends 'resolvePermission' | 'resolveAsk'>(
    operation: TName,
    args: TOperationArgs<TName>,
  ): Promise<void> {
    try {
      await this.#call(operation, args);
    } catch (error) {
      if (!isHoldfastError(error, 'prompt_settled')) throw error;
    }
  }

  /** Also continues the session's unfinished work, if the caller may. */
  watch(deliver: (message: TWatchMessage) => void, departure: EndSignal): Promise<void> {
    const mode = this.caller.access === 'observe' ? 'observe' : 'drive';
    return this.gateway.watch(this.caller, { sessionId: this.sessionId, mode }, deliver, departure);
  }

  /** Whichever request finds the session still unused loads the history, so neither a race nor a crash loses it. */
  async #beginWith(messages: TMessage[]): Promise<boolean> {
    if (messages.length === 0 || this.caller.access === 'chat') return false;

    const state = await this.findState();
    if (state && (state.ledger.counts.turns > 0 || state.branch.messages.length > 0)) return false;
    if (!state) await this.#create();

    try {
      await this.#call('loadHistory', { messages });
      return true;
    } catch (error) {
      if (isHoldfastError(error, 'wrong_state', 'session_busy')) return false;
      throw error;
    }
  }

  async #create(): Promise<void> {
    try {
      await this.gateway.createSession(this.caller, { options: { sessionId: this.sessionId } });
    } catch (error) {
      if (!isHoldfastError(error, 'session_exists')) throw error;
    }
  }

  async #call(operation: string, args: object): Promise<unknown> {
    const { result } = await this.gateway.call(this.caller, operation, { sessionId: this.sessionId, args });
    return result;
  }
}

/** The turn that is running, or else the next to run. */
export function unfinishedTurnOf(state: ISessionState | undefined): TTurnStatus | undefined {
  const turn = state?.ledger.turn ?? state?.ledger.queue[0];
  return turn && { status: state?.ledger.turn ? 'running' : 'queued', turnId: turn.turnId };
}
