import type { IFeed, IPolicy, TEntryDraft, TRequestBuilder } from '@holdfast/interface/internal';
import type {
  ICreateSessionOptions,
  ISessionContext,
  ISessionHost,
  ISessionLink,
  TJson,
  TReportError,
} from '@holdfast/interface/session';
import type { IEnvironment } from '../app/environment.js';
import type { Jobs } from './jobs.js';
import type { Journal } from './journal.js';
import type { Toolkit } from './toolkit.js';

/** What a piece of work is done for. */
export interface IWorkScope {
  signal: AbortSignal;
  turnId?: string;
  callId?: string;
}

/** A session that this process has open for writing, as its steps and operations see it. */
export interface ISessionRuntime {
  readonly environment: IEnvironment;
  readonly journal: Journal;
  readonly feed: IFeed;
  readonly jobs: Jobs;
  readonly toolkit: Toolkit;
  /** The host, as the session's owner. */
  readonly host: ISessionHost;
  /** The host, with no caller. */
  readonly rootHost: ISessionHost;
  /** Fires when this process has let go of the session. */
  readonly signal: AbortSignal;
  readonly buildRequest: TRequestBuilder;
  /** What waits in memory for the answers to inline questions, by prompt id. */
  readonly inlineAsks: Map<string, (answer: TJson) => void>;
  /** What writes to the standard input of each process task, by task id. */
  readonly processInputs: Map<string, (text: string) => void>;
  /** Whether the loop has not started: the session is being opened, or lacks its code. */
  readonly isPaused: boolean;
  /** Whether a call that an earlier process started still has no result. */
  readonly hasCutOffCall: boolean;
  /** Whether the session waits to be given the code that it was given before. */
  readonly lacksCode: boolean;
  readonly report: TReportError;

  contextFor(extension: string, scope?: Partial<IWorkScope>): ISessionContext;
  /** Runs an operation on the session's own behalf. */
  readonly call: ISessionLink['call'];
  /** Starts no turn and adds nothing to the conversation until the function that it returns is called. */
  holdTurns(): () => void;
  /** Creates a subagent's session, with any code that this one was given. */
  createChild(options: ICreateSessionOptions): Promise<ISessionLink>;
  /** The mode and rules in force. A subagent's are its parent's, as of the last `refreshPolicy`. */
  policy(): IPolicy;
  refreshPolicy(): Promise<void>;
  /** Asks the extensions again for their tools and instructions, and stages what has changed. */
  refreshSetup(): Promise<void>;
  /** Has `store` record a new folder, and takes up its code and rules. A session that cannot work there stays. */
  moveTo(cwd: string, store: (drafts: TEntryDraft[]) => Promise<void>): Promise<void>;
  /** Refuses further operations, lets hooks and deliveries finish, and has the host close the session. */
  shutDown(): Promise<void>;
}
