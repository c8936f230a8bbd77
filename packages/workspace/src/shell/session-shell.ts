import { createError, type ISessionContext } from '@holdfast/interface/session';
import type { ILeftoverProcesses, IShell, IShellRequest, IShellResult, IToolContext } from '@holdfast/interface/tool';
import { markStart } from '../checkpoints/command-log.js';
import type { ITreeEntry } from '../checkpoints/tree.js';
import { type TAccess, writesUnasked } from '../sandbox/access.js';
import { SandboxShell } from '../sandbox/sandbox-shell.js';
import type { Workspace } from '../tools/workspace.js';

const NOT_WATCHED = 'Commands are not watched on this file system.';
const WITHOUT_SNAPSHOT =
  'So no rewind could take this command back, and it did not run. Work in a smaller folder, or ask for full access.';

/** Runs a session's commands: each as confined as its mode and its approval say, and with a record of what it changes. */
export class SessionShell implements IShell {
  readonly #sandbox: SandboxShell | undefined;

  /** What was approved for the tasks that are about to start. After a restart they have only what their mode gives. */
  readonly #approved = new Map<string, TAccess>();

  constructor(
    private readonly workspace: Workspace,
    private readonly shell: IShell,
  ) {
    this.#sandbox = shell instanceof SandboxShell ? shell : undefined;
    if (this.#sandbox && !workspace.snapshots) {
      throw createError('invalid_argument', "The sandbox works on this machine's disk. Leave out the option files.");
    }
  }

  get isSandboxed(): boolean {
    return this.#sandbox !== undefined;
  }

  /** Runs a background task, or a person's own line. What that changes is theirs, and no rewind takes it back. */
  readonly run = (request: IShellRequest): Promise<IShellResult> => {
    const { session, taskId, command } = request;
    if (!session || taskId === undefined) {
      const { protectedFolders } = this.workspace;
      return this.#sandbox?.runConfined(request, { isWritable: true, protectedFolders }) ?? this.shell.run(request);
    }

    const key = `${session.sessionId} ${command}`;
    const access = this.#approved.get(key);
    this.#approved.delete(key);
    return this.runCall(access, session, request);
  };

  /** Starts a call's command as a background task, and gives the task's id. */
  async startTask(command: string, access: TAccess | undefined, context: IToolContext): Promise<string> {
    const key = `${context.sessionId} ${command}`;
    if (access) this.#approved.set(key, access);
    else this.#approved.delete(key);

    try {
      const task = { kind: 'process', command } as const;
      return (await context.call('startBackgroundTask', { task }, { requestId: context.callId })).taskId;
    } catch (error) {
      this.#approved.delete(key);
      throw error;
    }
  }

  /** Runs a command with the access that its call was allowed. */
  async runCall(access: TAccess | undefined, session: ISessionContext, given: IShellRequest): Promise<IShellResult> {
    const request = { ...given, session };
    const sandbox = this.#sandbox;
    if (!sandbox) return this.#runUnconfined(this.shell, request, session);

    const outside = await sandbox.outside(request.cwd);
    if (access === 'full') return this.#runUnconfined(outside, request, session);

    const confinement = { hasNetwork: access === 'network', protectedFolders: this.workspace.protectedFolders };
    const isBackground = request.taskId !== undefined;
    const isWritable = access !== undefined || writesUnasked(session.getPolicy().mode, isBackground);
    if (!isWritable) return sandbox.runConfined(request, { ...confinement, isWritable });

    const run = (): Promise<IShellResult> =>
      this.#watch(request.command, isBackground, session, (snapshot) => {
        if (typeof snapshot === 'string') throw createError('too_large', `${snapshot} ${WITHOUT_SNAPSHOT}`);
        return sandbox.runConfined(request, { ...confinement, isWritable, snapshot });
      });
    if (isBackground) return run();

    // One at a time in a folder, or each would take the other's changes for its own.
    return this.workspace.change((await this.workspace.locate('.', session)).path, run);
  }

  #runUnconfined(shell: IShell, request: IShellRequest, session: ISessionContext): Promise<IShellResult> {
    const { command, taskId, onLeftover: adopt } = request;
    const watched = (leftover: ILeftoverProcesses): ILeftoverProcesses => ({
      follow: (options) => this.#watchLeftover(command, session, leftover.follow(options)),
    });

    const onLeftover = adopt && ((leftover: ILeftoverProcesses): void => adopt(watched(leftover)));
    return this.#watch(command, taskId !== undefined, session, () => shell.run({ ...request, onLeftover }));
  }

  /** They run already, and must be followed to their end whatever becomes of the record. */
  #watchLeftover(line: string, session: ISessionContext, ended: Promise<IShellResult>): Promise<IShellResult> {
    return this.#watch(line, true, session, () => ended).finally(() => ended);
  }

  async #watch(
    line: string,
    isBackground: boolean,
    session: ISessionContext,
    run: (before: ITreeEntry | string) => Promise<IShellResult>,
  ): Promise<IShellResult> {
    const { snapshots } = this.workspace;
    if (snapshots) return snapshots.around({ line, isBackground }, session, run);

    await markStart(line, session, NOT_WATCHED);
    return run(NOT_WATCHED);
  }
}
