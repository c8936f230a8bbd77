import type { TJson, TJsonInput } from '../../base/json.js';
import type { IAgentInfo, TBackgroundTask } from '../../execution/tasks.js';
import type { IUsage } from '../../model/usage.js';
import type { ILeftoverProcesses } from '../../tool/shell-result.js';
import type { ISessionView } from '../contract/reads.js';
import type { ISubmitOptions } from '../contract/slices.js';
import type { IValueDefinition, TValueChange } from '../contract/values.js';
import type { TEntryDraft } from '../log/entries.js';
import type { IQuestion, ISubject, TToolEffect } from '../log/prompts.js';
import type { ISkillInfo } from '../log/settings.js';
import type { IPolicy, TPermissionDecision } from '../permissions/judge.js';
import type { ISessionHost } from '../ports/host.js';
import type { ISessionLink } from '../ports/link.js';

/**
 * How a hook or a tool reaches its session. Each promise resolves once the change is stored. While a new session is
 * being set up, values, events and warnings wait to be stored with it.
 */
export interface ISessionContext<TContext = unknown> {
  readonly sessionId: string;
  readonly cwd: string | undefined;
  /** The caller whose message set this work off. It is the session's owner if the app's own code did. */
  readonly principal: string;
  /** The sending handle's `context`, or else what `contextFor` gave, or else the app's `context`. */
  readonly context: TContext;
  /** Fires when this piece of work is no longer wanted: its turn was aborted, or the session is closing. */
  readonly signal: AbortSignal;
  /** The host, as the session's owner with full access. */
  readonly host: ISessionHost;

  /** The time on the app's clock. */
  now(): number;
  getState(): ISessionView;
  listAgents(): readonly IAgentInfo[];
  listSkills(): readonly ISkillInfo[];
  /** The instructions of a listed skill, with its arguments filled in. */
  loadSkill(name: string, args?: string): Promise<string>;
  /** Runs any operation on this session, with full access. Give a `requestId` where the code may run twice. */
  readonly call: ISessionLink['call'];
  getValue<TValue>(value: IValueDefinition<TValue>): TValue;
  setValue<TValue>(value: IValueDefinition<TValue>, newValue: TValue): Promise<void>;
  /** Stores several values in one commit, so that a crash leaves all of them or none. `valueChange` makes each. */
  setValues(...changes: TValueChange[]): Promise<void>;
  /**
   * Keeps bytes with the session, and gives their hash. A fork, and a caller who cannot drive the session, get only the blobs
   * that messages refer to.
   */
  saveBlob(bytes: Uint8Array): Promise<string>;
  readBlob(hash: string): Promise<Uint8Array>;
  /** Stores an `extension_event`, which listeners get. */
  emit(name: string, data?: TJsonInput): Promise<void>;
  /** Stores one of the events that the contract names for extensions to raise. */
  announce(event: TEntryDraft & { type: 'skill_activation' | 'memory_event' }): Promise<void>;
  /** Stores a `warning`, which surfaces show to the user. */
  warn(code: string, message: string): Promise<void>;
  /**
   * Waits for a person's answer, which is `null` if they dismiss the question, and `ifDeclined` if that is given and they
   * refuse to answer. It does not outlive the process.
   */
  ask(question: IQuestion, options?: { ifDeclined?: TJson }): Promise<TJson>;
  /** What would happen to a call, for a tool that reaches what other tools guard, as a search does. */
  judge(tool: { name: string; effect: TToolEffect }, subjects: readonly ISubject[]): TPermissionDecision;
  /** The mode and the rules that `judge` goes by now. A subagent's include those of its parent. */
  getPolicy(): IPolicy;
  /** Counts usage, such as a model call of the extension's own, towards the turn and the session. */
  addUsage(usage: IUsage): Promise<void>;
  /** Lists what a command left running as a process task, which ends with the session. If that fails, it is ended. */
  adoptProcesses(command: string, leftover: ILeftoverProcesses): Promise<TBackgroundTask>;
  /** Asks for this extension's `onWake` hook at a time, in place of any earlier request. `null` takes it back. */
  wakeAt(time: number | null): Promise<void>;
  /** Asks the extensions again for their tools and instructions, as when a server's list of tools has changed. */
  refresh(): Promise<void>;
  /** Queues a turn in this session. Give a `turnId` from a hook, because hooks may run more than once. */
  submit(input: string, options?: Omit<ISubmitOptions, 'signal'>): Promise<{ turnId: string }>;
  /**
   * Stores a message that becomes one turn of another session, even if that is locked, full or not open.
   * Messages with the same `key` become the same turn.
   */
  sendToPeer(sessionId: string, input: string, options?: { key?: string }): Promise<{ turnId: string }>;
}
