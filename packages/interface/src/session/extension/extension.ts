import type { TJsonObject } from '../../base/json.js';
import type { ICommand } from '../../command/command.js';
import type { IAgentDefinition } from '../../execution/agents.js';
import type { IModelRequest } from '../../model/model.js';
import type { IShell } from '../../tool/shell.js';
import type { ITool, IToolResult } from '../../tool/tool.js';
import type { IAttachment } from '../contract/slices.js';
import type { IValueDefinition } from '../contract/values.js';
import type { ICompaction } from '../log/branch.js';
import type { TMessage } from '../log/messages.js';
import type { ITurn, TTurnOutcome } from '../log/turns.js';
import type { TPrompt } from '../state/state.js';
import type { ISessionContext } from './context.js';
import type { IExtensionDecisions } from './decisions.js';
import type { ISkillRegistry } from './skills.js';

// biome-ignore lint/suspicious/noConfusingVoidType: a hook that changes nothing needs no return statement
type THookResult<TResult = never> = TResult | void | Promise<TResult | void>;

/** What a `beforeTurn` hook can do to a turn. */
export interface ITurnChange {
  /** Fails the turn with `turn_blocked` and this reason. The model never sees it. */
  block?: string;
  /** Takes the place of the text. */
  input?: string;
  /** More for the model to read with the message. Screens leave it out. */
  context?: string;
  attachments?: readonly IAttachment[];
}

/** A call as hooks see it. */
export interface IToolCall {
  turnId: string;
  callId: string;
  toolName: string;
  input: TJsonObject;
}

/** A rewind as hooks see it. Their context still has the values of the branch that is being left. */
export interface IRewind {
  checkpointId: string;
  /** Whether the caller wants files put back as well. */
  restoreFiles: boolean;
  /** A value as it will be after the rewind. */
  getValue<TValue>(value: IValueDefinition<TValue>): TValue;
}

/**
 * Hooks run in the order of their extensions, and at least once: after a crash one may run again. They may call their
 * session. One that throws fails what it guards (the turn or the call). The others' failures are reported.
 */
export interface IExtensionHooks<TContext = unknown> {
  /** Also sees each injected message, with `isSteering`. Blocking one drops it, and the turn goes on. */
  beforeTurn?(turn: ITurn & { isSteering: boolean }, context: ISessionContext<TContext>): THookResult<ITurnChange>;
  /** May give another request to send. It is not stored, and it is the hook's job to keep it valid. */
  beforeRequest?(request: IModelRequest, context: ISessionContext<TContext>): THookResult<IModelRequest>;
  /** May deny the call, or rewrite its arguments. The rewritten ones are validated, judged and run. */
  beforeTool?(call: IToolCall, context: ISessionContext<TContext>): THookResult<{ deny?: string; input?: TJsonObject }>;
  /** May give another result in place of the tool's. */
  afterTool?(call: IToolCall, result: IToolResult, context: ISessionContext<TContext>): THookResult<IToolResult>;
  /** May add instructions for the summary, or give the summary itself. If it throws, the old context stands. */
  beforeCompact?(
    compaction: ICompaction & { summary?: string; messages: readonly TMessage[] },
    context: ISessionContext<TContext>,
  ): THookResult<{ instructions?: string; summary?: string }>;
  /** Runs after each turn that started, whatever its outcome. The next turn waits for it. */
  afterTurn?(turn: { turnId: string; outcome: TTurnOutcome }, context: ISessionContext<TContext>): THookResult;

  /**
   * Hears of each approval and question once it is stored, a subagent's included. If it throws, it is tried again for as
   * long as the prompt is open. It gets nothing from `contextFor`.
   */
  onPrompt?(prompt: TPrompt, context: ISessionContext<TContext>): THookResult;
  /** Runs each time a process opens the session to drive it, before any work goes on. */
  onOpen?(context: ISessionContext<TContext>): THookResult;
  /** Runs at the time that was asked for with `wakeAt`, or as soon after it as a host is up. */
  onWake?(context: ISessionContext<TContext>): THookResult;
  onAbort?(turn: { turnId: string }, context: ISessionContext<TContext>): THookResult;
  /** Runs before a rewind is stored, and stops it by throwing. A turn that it submits starts afterwards. */
  onRewind?(rewind: IRewind, context: ISessionContext<TContext>): THookResult<{ notes: string[] }>;
  /** Runs before the process lets go of the session. `unload` means that nobody holds it and it has nothing to do. */
  onClose?(reason: TCloseReason, context: ISessionContext<TContext>): THookResult;
}

/** Why a process lets go of a session. */
export type TCloseReason = 'unload' | 'suspend' | 'shutdown' | 'delete' | 'failure';

/** Either a value, or a function that finds it whenever the session is opened or moved to another folder. */
export type TProvided<TValue, TContext> =
  TValue | { find(context: ISessionContext<TContext>): TValue | Promise<TValue> }['find'];

/** Something that adds to a session. One object may serve many sessions, so it keeps their state in values. */
export interface IExtension<TContext = unknown> extends IExtensionDecisions {
  name: string;
  /** Added to the model's instructions. Keep them the same from day to day, or the provider's cache will miss. */
  instructions?: TProvided<string, TContext>;
  tools?: TProvided<readonly ITool<unknown, TContext>[], TContext>;
  /** A later extension's command takes the place of an earlier one with the same name, or of a built-in one. */
  commands?: TProvided<readonly ICommand<TContext>[], TContext>;
  /** The subagents that can be started. A later extension's takes the place of an earlier one with the same name. */
  agents?: TProvided<readonly IAgentDefinition<TContext>[], TContext>;
  skillRegistry?: ISkillRegistry<TContext>;
  /** What `executeBash` runs on. */
  shell?: IShell;
  /** The values that callers may read by name and set. */
  values?: readonly IValueDefinition[];
  hooks?: IExtensionHooks<TContext>;
}
