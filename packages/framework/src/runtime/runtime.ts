import {
  createError,
  createRequestBuilder,
  getWake,
  hostAs,
  type ICaller,
  type ICallOptions,
  type ICreateSessionOptions,
  type IHoldfastError,
  type IPolicy,
  type IRestoredSession,
  type ISessionContext,
  type ISessionHost,
  type ISessionLink,
  type ISessionSettings,
  type ISessionWriter,
  isSameJson,
  parseOperationArgs,
  runningTasks,
  settingsOf,
  type TCloseReason,
  type TEntryDraft,
  type TJson,
  type TOperationArgs,
  type TOperationName,
  type TOperationResult,
} from '@holdfast/interface/session';
import { assertMayCreate } from '../app/access.js';
import { type IEnvironment, reportError } from '../app/environment.js';
import { assertOptions, type ISessionCode } from '../app/options.js';
import { readParentPolicy, withinParent } from '../background/subagents.js';
import { recoverTurn, suspendTurn } from '../loop/recover.js';
import { TurnLoop } from '../loop/turn-loop.js';
import { Dispatcher } from '../operations/dispatcher.js';
import { QUERIES } from '../operations/implementations.js';
import { assertModel } from '../operations/models/models.js';
import { untilAborted, withinTime } from './bounded-wait.js';
import { followWithCallbacks } from './callbacks.js';
import { closeInlineAsks, createContext } from './context.js';
import type { Feed } from './feed.js';
import { hooksOf, notifyHooks } from './hooks.js';
import { Journal } from './journal.js';
import { SerialQueue } from './serial-queue.js';
import type { ISessionRuntime, IWorkScope } from './session-runtime.js';
import type { Tasks } from './tasks.js';
import { hookError, Toolkit } from './toolkit.js';

/** What a runtime needs of whatever holds it. */
export interface IRuntimeHolder {
  host: ISessionHost;
  feed: Feed;
  /** Opens a subagent's session, if it is there, so that its work goes on. */
  resumeChild(sessionId: string): void;
  /** Creates a subagent's session, with any code that this one was given. */
  createChild(options: ICreateSessionOptions): Promise<ISessionLink>;
  /** The session may have run out of work. */
  onQuiet(): void;
  close(reason: 'shutdown' | 'failure', error?: IHoldfastError): Promise<void>;
}

/** What `app.session()` brings to a session. */
export interface IGivenOptions {
  code?: ISessionCode;
  settings: ISessionSettings;
  cwd?: string;
  /** Who is creating the session, if that is not the app's own code. */
  caller?: ICaller;
}

/** The fields of `wanted` that `current` does not have already. */
function changesTo<TFields extends object>(current: TFields, wanted: Partial<TFields>): Partial<TFields> | undefined {
  const known = new Map(Object.entries(current));
  const changed = Object.entries(wanted).filter(([name, value]) => !isSameJson(known.get(name), value));
  return changed.length > 0 ? (Object.fromEntries(changed) as Partial<TFields>) : undefined;
}

/** The app's code, then what `configure` gives for this session, then what it was given directly. */
async function loadToolkit(
  { environment: { options }, journal }: ISessionRuntime,
  cwd: string | undefined,
  code: ISessionCode = {},
): Promise<Toolkit> {
  const configured = (await options.configure?.(structuredClone(journal.head.header), { cwd })) ?? {};
  assertOptions('result of configure', configured);

  const toolkit = new Toolkit([options, configured, code]);
  const modelId = configured.modelId ?? options.modelId;
  if (modelId !== undefined) assertModel(toolkit.models, modelId);
  return toolkit;
}

/** Puts the parts of an open session together, and takes it through opening and closing. */
export class Runtime implements ISessionRuntime {
  readonly journal: Journal;
  readonly feed: Feed;
  readonly host: ISessionHost;
  readonly rootHost: ISessionHost;
  readonly tasks: Tasks;
  readonly buildRequest = createRequestBuilder();
  readonly inlineAsks = new Map<string, (answer: TJson) => void>();
  readonly processInputs = new Map<string, (text: string) => void>();

  toolkit: Toolkit;
  isPaused = true;
  lacksCode = false;

  readonly #loop: TurnLoop;
  readonly #dispatcher = new Dispatcher(this);
  readonly #setupQueue = new SerialQueue();
  readonly #lifetime = new AbortController();
  readonly #stopCallbacks: () => void;
  #code: ISessionCode | undefined;
  #parentPolicy: IPolicy | undefined;

  constructor(
    readonly environment: IEnvironment,
    private readonly holder: IRuntimeHolder,
    writer: ISessionWriter,
    restored: IRestoredSession & { snapshotSeq: number },
  ) {
    this.feed = holder.feed;
    this.rootHost = holder.host;
    this.host = hostAs(holder.host, { principal: restored.state.header.owner, access: 'admin' });
    this.toolkit = new Toolkit([{ ...environment.options, extensions: [] }]);

    this.journal = new Journal(environment, writer, restored, {
      onStage: () => this.#loop.advance(),
      onCommit: (entries, state, commit) => this.feed.publishCommit(entries, state, commit),
      onFailure: (error) => this.#fail(error),
      report: this.report,
    });

    this.#loop = new TurnLoop(this, () => holder.onQuiet());
    this.tasks = this.#loop.tasks;
    this.#stopCallbacks = followWithCallbacks(this);
  }

  readonly report = (error: unknown): void => reportError(this.environment.logger, this.toolkit.layers, error);

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** The code that the session was given directly. */
  get code(): ISessionCode | undefined {
    return this.#code;
  }

  /** Whether letting go would lose nothing: no code that was given directly, and no work for now. */
  get canUnload(): boolean {
    // A subagent that has finished is not wanted again, so its code need not be kept.
    const { header, ledger } = this.journal.head;
    const needsCode = this.#code !== undefined && !(header.agent && !ledger.turn && ledger.counts.turns > 0);

    if (needsCode || !this.tasks.isEmpty || !this.#dispatcher.isIdle) return false;
    return this.isPaused || !this.#loop.needsProcess;
  }

  /** When the session should be opened again. */
  get wakeAt(): number | null {
    return this.isPaused ? null : getWake(this.journal.head);
  }

  /** Takes up the options that the session is opened with and, the first time it can, its unfinished work. */
  configure(given?: IGivenOptions): Promise<void> {
    return untilAborted(this.#configure(given), this.signal);
  }

  /** Starts what is due at once, where there is no opener to let listen first. */
  advance(): void {
    this.#loop.advance();
  }

  /** Gives up an opening that has not finished. */
  interruptOpening(error: IHoldfastError): void {
    if (this.isPaused) this.#lifetime.abort(error);
  }

  async #configure(given?: IGivenOptions): Promise<void> {
    const code = given?.code ?? this.#code;

    // Only `app.session()` can say that a session no longer needs its code, and only when that would strand nothing.
    const { setup, turn, queue } = this.journal.head.ledger;
    const lacksCode = setup.needsOptions && !code && (!given || turn !== undefined || queue.length > 0);
    const before = this.journal.head.info.cwd;
    const cwd = given?.cwd ?? before;
    const needsToolkit = !lacksCode && (this.isPaused || given?.code !== undefined || cwd !== before);
    const toolkit = needsToolkit ? await loadToolkit(this, cwd, code) : undefined;

    const modelId = given?.settings.modelId;
    if (modelId !== undefined) assertModel(toolkit?.models ?? setup.models, modelId);

    if (given?.caller && toolkit) assertMayCreate(given.caller, given.settings, toolkit.defaults());

    const hasNews = given !== undefined && this.#stageOptions(given);
    this.#code = code;
    this.lacksCode = lacksCode;

    if (this.isPaused) closeInlineAsks(this);
    if (toolkit) await this.#takeUp(toolkit, before);
    else if (hasNews && !lacksCode) await this.refreshSetup();

    await this.journal.flush();
  }

  contextFor(extension: string, scope: Partial<IWorkScope> = {}): ISessionContext {
    return createContext(this, extension, { ...scope, signal: scope.signal ?? this.#lifetime.signal });
  }

  call<TName extends TOperationName>(
    name: TName,
    args: TOperationArgs<TName>,
    options: ICallOptions & { caller?: ICaller } = {},
  ): Promise<TOperationResult<TName>> {
    const query = QUERIES[name];
    if (query)
      return (async () =>
        query(parseOperationArgs(name, args), { store: this.environment.store, state: this.feed.state }))();

    return this.#dispatcher.run(name, args, options).finally(() => this.holder.onQuiet());
  }

  createChild(options: ICreateSessionOptions): Promise<ISessionLink> {
    return this.holder.createChild(options);
  }

  policy(): IPolicy {
    return withinParent(this.journal.head, this.#parentPolicy);
  }

  async refreshPolicy(): Promise<void> {
    this.#parentPolicy = await readParentPolicy(this.host, this.journal.head);
  }

  refreshSetup(): Promise<void> {
    return this.#setupQueue.run(() => this.#assemble(this.toolkit));
  }

  async moveTo(cwd: string, store: (drafts: TEntryDraft[]) => Promise<void>): Promise<void> {
    if (this.isPaused) return store([{ type: 'info_change', cwd }]);

    const before = this.journal.head.info.cwd;
    const toolkit = await untilAborted(loadToolkit(this, cwd, this.#code), this.signal);

    // Together, so that no call is judged in one folder by the rules of another.
    await store([{ type: 'info_change', cwd }, ...this.#rulesOf(toolkit)]);
    await this.#takeUp(toolkit, before);
  }

  async shutDown(): Promise<void> {
    this.#dispatcher.refuse(closedError(this.journal.head.header.sessionId, 'shutdown'));
    await this.tasks.drain(this.environment.clock, this.environment.graceMs);
    await this.holder.close('shutdown');
  }

  /** Lets go of the session. Unless its store has failed or it is being deleted, running tools get time to finish. */
  async close(reason: TCloseReason, error: IHoldfastError): Promise<void> {
    this.#dispatcher.refuse(error);
    await this.#loop.halt(reason === 'suspend' ? this.environment.graceMs : 0);
    await this.tasks.waitForProcesses();

    try {
      const hooks = notifyHooks(this, hooksOf(this, 'onClose'), (hook, context) => hook(reason, context));
      await withinTime(hooks, this.environment.clock, this.environment.graceMs);

      if (!this.isPaused && this.journal.isOpen) {
        closeInlineAsks(this);
        this.journal.stage(suspendTurn(this.journal.head));
      }
    } finally {
      this.#lifetime.abort(error);
      await this.journal.close(error).finally(this.#stopCallbacks);
    }
  }

  #stageOptions({ settings, cwd }: IGivenOptions): boolean {
    const { ledger, info, seq } = this.journal.head;
    const changed = changesTo(ledger.settings, settings);

    if (changed) this.journal.stage([{ type: 'settings_change', settings: changed }]);
    if (cwd !== undefined && cwd !== info.cwd) this.journal.stage([{ type: 'info_change', cwd }]);
    return this.journal.head.seq !== seq;
  }

  async #takeUp(toolkit: Toolkit, cwdBefore: string | undefined): Promise<void> {
    const running = this.toolkit.extensions;

    // A running loop keeps its old code until the new is whole. At first there is none, and contexts need the new.
    if (this.isPaused) this.toolkit = toolkit;
    await this.refreshPolicy();
    await this.#setupQueue.run(() => (this.isPaused ? this.#assemble(toolkit) : this.#replace(toolkit, cwdBefore)));

    for (const { name } of toolkit.extensions.filter((extension) => !running.includes(extension))) {
      await notifyHooks(this, hooksOf(this, 'onOpen', { only: name }), (hook, context) => hook(context));
    }
    if (!this.isPaused) return;

    this.journal.stage(recoverTurn(this.journal.head, this.environment.clock.now()));
    await this.journal.flush();
    this.isPaused = false;
    this.#loop.start();

    // Opening a session continues its work, and its subagents are part of that.
    for (const task of runningTasks(this.journal.head)) {
      if (task.kind === 'agent') this.holder.resumeChild(task.sessionId);
    }
  }

  /** Changes the code of a running session. If the new cannot be set up, it keeps the old, in its old folder. */
  async #replace(toolkit: Toolkit, cwdBefore: string | undefined): Promise<void> {
    const old = this.toolkit;

    try {
      await this.#assemble(toolkit);
    } catch (error) {
      const hasMoved = this.journal.head.info.cwd !== cwdBefore;
      const back: TEntryDraft[] = hasMoved ? [{ type: 'info_change', cwd: cwdBefore ?? null }] : [];
      this.journal.stage([...back, ...this.#rulesOf(old)]);
      await this.#closeUnused(toolkit);
      throw error;
    }
    await this.#closeUnused(old);
  }

  /** Lets go of those extensions of a toolkit that the session does not run with. */
  async #closeUnused({ extensions }: Toolkit): Promise<void> {
    const unused = extensions.filter((extension) => !this.toolkit.extensions.includes(extension));

    for (const { name, hooks } of unused) {
      try {
        const closing = Promise.resolve(hooks?.onClose?.('unload', this.contextFor(name)));
        await withinTime(closing, this.environment.clock, this.environment.graceMs);
      } catch (cause) {
        this.report(hookError(name, 'onClose', cause));
      }
    }
  }

  #rulesOf(toolkit: Toolkit): TEntryDraft[] {
    const setup = changesTo(this.journal.head.ledger.setup, { defaults: toolkit.defaults() });
    return setup ? [{ type: 'setup_change', setup }] : [];
  }

  async #assemble(toolkit: Toolkit): Promise<void> {
    const { instructions } = this.journal.head.ledger.settings;

    // The rules come first, because an extension may judge what it reads while it is setting up.
    this.journal.stage(this.#rulesOf(toolkit));

    const contextFor = (extension: string): ISessionContext => this.contextFor(extension);
    const agents = changesTo(this.journal.head.ledger.setup, { agents: await toolkit.gatherAgents(contextFor) });
    if (agents) this.journal.stage([{ type: 'setup_change', setup: agents }]);

    const assembled = await toolkit.assemble(contextFor, instructions, this.journal.head.header.agent?.name);
    const setup = changesTo(this.journal.head.ledger.setup, { ...assembled, needsOptions: this.#code !== undefined });

    this.toolkit = toolkit;
    if (setup) this.journal.stage([{ type: 'setup_change', setup }]);

    // It is not refused, because a tool may come later from a server that is down now.
    const isMissing = (name: string): boolean => !assembled.tools.some((tool) => tool.name === name);
    const missing = settingsOf(this.journal.head).activeTools?.filter(isMissing) ?? [];
    if (missing.length > 0)
      this.environment.logger.warn(`activeTools names tools that are not there: ${missing.join(', ')}.`);
  }

  #fail(error: IHoldfastError): void {
    this.#dispatcher.refuse(error);
    void this.#loop.halt(0);
    this.report(error);
    this.holder.close('failure', error).catch(this.report);
  }
}

/** What callers get from a session that this process has let go of. */
export function closedError(sessionId: string, reason: TCloseReason): IHoldfastError {
  const session = `Session "${sessionId}"`;

  switch (reason) {
    case 'suspend':
      return createError(
        'session_suspended',
        `${session} was suspended, because its app closed. Its turns go on when it is opened again; use getTurn there.`,
      );
    case 'delete':
      return createError('session_not_found', `${session} was deleted.`);
    default:
      return createError('session_closed', `${session} was shut down. Open it again to go on.`);
  }
}
