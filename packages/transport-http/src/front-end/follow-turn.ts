import { applyUpdate, createTurnNotRunError } from '@holdfast/interface/host';
import { type ISessionState, nextStep, type TEntry } from '@holdfast/interface/log';
import { type IToolCallPart, textOf } from '@holdfast/interface/model';
import {
  type IAssistantMessage,
  type IErrorData,
  type IToolMessage,
  type TMessage,
  type TPrompt,
  type TTurnOutcome,
  type TTurnStatus,
  toErrorData,
} from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import { fileNotices, type INotice, outcomeNotices } from '@holdfast/transport/adapter';
import { type TWatchMessage, toClientError } from '@holdfast/transport/carrier';
import type { EventStream } from '../server/event-stream.js';
import type { Chat } from './chat.js';

/** The two kinds of prose in a reply. */
export type TProse = 'text' | 'reasoning';

/** Why a response ends. With `waiting`, the prompts may be those of a turn that is ahead in the queue. */
export type TClose =
  | Extract<TTurnOutcome, { status: 'finished' }>
  | { status: 'waiting'; prompts: TPrompt[] }
  | { status: 'failed'; error: IErrorData };

/** A call that only staff may approve. It may be that of a turn which is ahead in the queue. */
export interface IStaffWait {
  promptId: string;
  toolCallId: string | undefined;
  isOpen: boolean;
}

/** Puts one turn into a protocol. It is told things more than once, and sends only what its client lacks. */
export interface ITurnWriter {
  open(state: ISessionState): void;
  /** Gives all of a reply's text or reasoning so far. After a retry, that need not begin as it did before. */
  prose(replyId: string, kind: TProse, text: string, isFinal: boolean, state: ISessionState): void;
  call(reply: IAssistantMessage, call: IToolCallPart): void;
  result(message: IToolMessage): void;
  /** Shows words that are not the model's, as text, which is the one thing that every page shows. */
  notice(notice: INotice): void;
  /** Says that the turn waits for staff to approve a call, or no longer does. It is told of each change once. */
  waitForStaff(wait: IStaffWait): void;
  close(close: TClose, state: ISessionState): void;
}

/** A reply's reasoning. */
export function reasoningOf({ content }: IAssistantMessage): string {
  return content.map((part) => (part.type === 'thinking' ? part.text : '')).join('');
}

/** A reply's calls. */
export function callsOf({ content }: IAssistantMessage): IToolCallPart[] {
  return content.filter((part) => part.type === 'tool_call');
}

/** Why a call failed. A `chat` caller is told only its status. */
export function failureOf(result: IToolMessage): string {
  return textOf(result) || result.status;
}

/**
 * Both protocols take answers in a new request, so a response ends when nothing can go on without its caller. While staff
 * have a call to approve it stays open, since `useChat` sends no approval beside a call that shows as running.
 */
function blockingPrompts(state: ISessionState, own: TPrompt[], forStaff: TPrompt[]): TPrompt[] {
  if (own.some((prompt) => prompt.type === 'ask_request' && prompt.isInline)) return own;

  // A `chat` caller's state does not say which calls run together.
  const isWorking = state.ledger.turn?.calls.some(({ status }) => status === 'running');
  return forStaff.length === 0 && !isWorking && nextStep(state, -Infinity).type === 'wait' ? own : [];
}

function closeOf(turnId: string, outcome: TTurnOutcome): TClose {
  if (outcome.status !== 'not_run') return outcome;
  return { status: 'failed', error: toErrorData(createTurnNotRunError(turnId, outcome.reason)) };
}

/** What following a turn needs. */
export interface IFollowOptions {
  gateway: IGateway;
  chat: Chat;
  stream: EventStream;
  turn: TTurnStatus;
  writer: ITurnWriter;
}

class TurnFollower {
  /** Calls are shown once they are taken up: `useChat` sends no approval while a later call shows as running. */
  readonly #heldCalls = new Map<string, () => void>();
  readonly #turnId: string;
  #filesLeftOut: INotice[] = [];
  #forStaff: TPrompt[] = [];

  constructor(
    private readonly options: IFollowOptions,
    private state: ISessionState,
  ) {
    this.#turnId = options.turn.turnId;
    options.writer.open(state);
    options.stream.expiry.wait((reason) => this.#close({ status: 'failed', error: toErrorData(reason) }));
  }

  receive(update: TWatchMessage): void {
    if (update.type === 'ready') return;
    this.state = applyUpdate(this.state, update);

    const { turn } = this.state.ledger;
    if (turn?.turnId === this.#turnId) this.#filesLeftOut = fileNotices(turn.turnId, turn.warnings);

    if (update.type === 'state') this.#catchUp();
    if (update.type === 'commit') this.#commit(update.entries);
    if (update.type === 'live') this.#showLive();
    if (update.type === 'closed') this.#close({ status: 'failed', error: update.error });
  }

  #catchUp(): void {
    const { turn, queue } = this.state.ledger;
    if (![turn, ...queue].some((candidate) => candidate?.turnId === this.#turnId)) {
      this.#replay().catch((error: unknown) =>
        this.#close({ status: 'failed', error: toClientError(error, this.options.gateway.report) }),
      );
      return;
    }

    for (const message of this.state.branch.messages) this.#show(message);
    this.#showLive();
    this.#settle();
  }

  async #replay(): Promise<void> {
    const { turn: known, chat } = this.options;
    const turn = known.status === 'ended' ? known : await chat.getTurn(this.#turnId);
    if (turn.status !== 'ended') return;

    for (const message of turn.messages) this.#show(message);
    this.#close(closeOf(this.#turnId, turn.outcome));
  }

  #commit(entries: TEntry[]): void {
    for (const entry of entries) {
      if (entry.type === 'agent_message' || entry.type === 'tool_end') this.#show(entry.message);
      if (entry.type === 'turn_end' && entry.turnId === this.#turnId) this.#close(closeOf(entry.turnId, entry.outcome));
    }
    this.#settle();
  }

  #show(message: TMessage): void {
    const { writer } = this.options;
    if (message.turnId !== this.#turnId || message.role === 'user') return;

    if (message.role === 'tool') {
      this.#release(message.callId);
      if (!message.isDirect) writer.result(message);
      return;
    }

    writer.prose(message.id, 'reasoning', reasoningOf(message), true, this.state);
    writer.prose(message.id, 'text', textOf(message), true, this.state);
    for (const call of callsOf(message))
      this.#heldCalls.set(call.callId, () => writer.call(message, this.#asRun(call)));
  }

  /** A hook may have rewritten the arguments, and a person must approve those that will run. */
  #asRun(call: IToolCallPart): IToolCallPart {
    const open = this.state.ledger.turn?.calls.find(({ callId }) => callId === call.callId);
    return { ...call, input: open?.input ?? call.input };
  }

  #showLive(): void {
    const { live } = this.state;
    if (live?.turnId !== this.#turnId) return;

    this.options.writer.prose(live.messageId, 'reasoning', live.thinking, false, this.state);
    this.options.writer.prose(live.messageId, 'text', live.text, false, this.state);
  }

  #release(callId: string): void {
    this.#heldCalls.get(callId)?.();
    this.#heldCalls.delete(callId);
  }

  #settle(): void {
    for (const { callId, status } of this.state.ledger.turn?.calls ?? []) {
      if (status !== 'pending') this.#release(callId);
    }

    const own = this.#promptsOfTurns().filter((prompt) => !this.options.chat.isForStaff(prompt));
    this.#showStaffWaits();

    const prompts = blockingPrompts(this.state, own, this.#forStaff);
    if (prompts.length > 0) this.#close({ status: 'waiting', prompts });
  }

  #promptsOfTurns(): TPrompt[] {
    return this.state.ledger.prompts.filter(({ turnId }) => turnId !== undefined);
  }

  #showStaffWaits(): void {
    const { chat, writer } = this.options;
    const before = this.#forStaff;
    this.#forStaff = this.#promptsOfTurns().filter((prompt) => chat.isForStaff(prompt));

    for (const { promptId, callId: toolCallId } of [...before, ...this.#forStaff]) {
      const [wasOpen, isOpen = false] = [before, this.#forStaff].map((open) =>
        open.some((each) => each.promptId === promptId),
      );
      if (wasOpen !== isOpen) writer.waitForStaff({ promptId, toolCallId, isOpen });
    }
  }

  #close(close: TClose): void {
    const { stream, writer, chat } = this.options;
    if (stream.ending.reason) return;

    this.#showStaffWaits();
    const own = close.status === 'finished' ? outcomeNotices(this.#turnId, close) : this.#filesLeftOut;
    for (const notice of [...chat.notices, ...own]) writer.notice(notice);

    writer.close(close, this.state);
    stream.ending.end(new Error('The response is complete.'));
  }
}

/** Writes a turn from its start until it ends or waits for a person. A client that leaves stops nothing. */
export function followTurn(options: IFollowOptions): Promise<void> {
  let follower: TurnFollower | undefined;

  return options.chat.watch((update) => {
    if (update.type === 'state') follower ??= new TurnFollower(options, update.state);
    follower?.receive(update);
  }, options.stream.ending);
}
