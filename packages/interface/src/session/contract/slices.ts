import type { TJson } from '../../base/json.js';
import type { IUsage } from '../../model/usage.js';
import type { TEntry } from '../log/entries.js';
import type { TDriverId, TMessage, TTurnSource } from '../log/messages.js';
import type { TPermissionAnswer } from '../log/prompts.js';
import type { TPermissionMode } from '../log/settings.js';
import type { IExecutionResult, ITurn } from '../log/turns.js';
import type { TPrompt } from '../state/state.js';
import type { TEventOf, TInteractiveEventName, TSessionEvent } from './events.js';
import type { ISessionInfo, ISessionStats, ISessionView } from './reads.js';
import type { IValueDefinition } from './values.js';

/** A file to give to the model. */
export interface IAttachment {
  mediaType: string;
  /** The bytes, or their base64. */
  data: Uint8Array | string;
  name?: string;
}

/** How to steer a turn. */
export interface IInjectOptions {
  attachments?: readonly IAttachment[];
  driverId?: TDriverId;
}

/** How to submit a turn. */
export interface ISubmitOptions extends IInjectOptions {
  /** Submitting the same id again gives the same turn, also after a crash. */
  turnId?: string;
  source?: TTurnSource;
  /** The turn takes over from a waiting one that has the same key. */
  coalesceKey?: string;
  maxTicks?: number;
  /** Cancels the turn while it waits, and aborts it while it runs. */
  signal?: AbortSignal;
}

/** A stored turn. Ignoring `completed` causes no unhandled rejection. */
export interface ITurnHandle {
  turnId: string;
  /** Resolves if the turn ran to an end or was aborted. Rejects with a coded error if it failed or never ran. */
  completed: Promise<IExecutionResult>;
}

/** A page of the log, in order. It includes what was compacted, cleared or rewound. */
export interface IHistoryPage {
  entries: TEntry[];
  /** The messages that those entries added. */
  messages: TMessage[];
  /** Pass it on to get the page before this one. It is left out at the start of the log. */
  before?: number;
}

/** Identity, state, and letting go. */
export interface ISessionLifecycle {
  getSessionId(): string;
  getInfo(): ISessionInfo;
  getCwd(): string | undefined;
  getState(): ISessionView;
  rename(name: string): Promise<void>;
  setCwd(cwd: string): Promise<void>;
  /** Lets go of this handle and its listeners. It stops nothing. */
  release(): Promise<void>;
  /** Aborts the running turn, cancels the queue and releases the store. The session can be opened again. */
  shutdown(): Promise<void>;
}

/** Listening. A listener that throws is reported, and harms neither the turn nor other listeners. */
export interface ISessionEvents {
  on<TName extends TInteractiveEventName>(name: TName, listener: (event: TEventOf<TName>) => unknown): void;
  off<TName extends TInteractiveEventName>(name: TName, listener: (event: TEventOf<TName>) => unknown): void;
  /** Gets every event, until the returned function is called. */
  subscribe(listener: (event: TSessionEvent) => unknown): () => void;
  /** Gets each prompt once: those that are open now, and then each new one. */
  onPrompt(listener: (prompt: TPrompt) => unknown): () => void;
}

/** Starting and steering turns. */
export interface ISessionTurnSubmission {
  /** Resolves as soon as the turn is stored. */
  submit(input: string, options?: ISubmitOptions): Promise<ITurnHandle>;
  /** Submits a turn and waits for its outcome. */
  send(input: string, options?: ISubmitOptions): Promise<IExecutionResult>;
  /** Shows the text to the model at its next tick. If the turn ends first, it is queued under `messageId`. */
  inject(input: string, options?: IInjectOptions): Promise<{ turnId: string; messageId: string }>;
  /** A handle for any turn of this session, also after a restart. */
  getTurn(turnId: string): Promise<ITurnHandle>;
}

/** Watching and stopping turns. */
export interface ISessionTurnControl {
  /** Whether a turn has started and not ended. One that waits for a person is running. */
  isRunning(): boolean;
  getQueue(): readonly ITurn[];
  getActiveDriverId(): TDriverId | undefined;
  /** Stops the running turn, and the queue moves on. With `turnId`, it stops only that turn, running or waiting. */
  abort(options?: { turnId?: string }): Promise<void>;
  updateTurn(turnId: string, input: string): Promise<void>;
  cancelTurn(turnId: string): Promise<void>;
  cancelQueue(): Promise<void>;
}

/** Reading the conversation. */
export interface ISessionConversationRead {
  getMessages(): readonly TMessage[];
  getUsage(): IUsage;
  getStats(): ISessionStats;
  /** Reads about `limit` entries (200 unless given) that come before the `seq` given, or before the end. */
  readHistory(options?: { before?: number; limit?: number }): Promise<IHistoryPage>;
  readBlob(hash: string): Promise<Uint8Array>;
}

/** Answering prompts. The first answer wins, and any other is refused with `prompt_settled`. */
export interface ISessionPromptResolution {
  getOpenPrompts(): readonly TPrompt[];
  /** `reason` tells the model why a call was denied. */
  resolvePermission(
    promptId: string,
    answer: TPermissionAnswer,
    options?: { reason?: string; driverId?: TDriverId },
  ): Promise<void>;
  /** `null` dismisses the question. */
  resolveAsk(promptId: string, answer: TJson, options?: { driverId?: TDriverId }): Promise<void>;
}

/** What runs without asking. */
export interface ISessionPermissions {
  getPermissionMode(): TPermissionMode;
  /** The rules that `allow-session` answers have granted. */
  getSessionAllowedTools(): readonly string[];
  /** Applies from the next call that is judged. Prompts that are open stay open. */
  setPermissionMode(mode: TPermissionMode): Promise<void>;
  clearSessionAllowedTools(): Promise<void>;
}

/** The typed values that extensions declare. */
export interface ISessionValues {
  getValue<TValue = unknown>(value: IValueDefinition<TValue> | string): TValue;
  setValue<TValue>(value: IValueDefinition<TValue> | string, newValue: TValue): Promise<void>;
}
