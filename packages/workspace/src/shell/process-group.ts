import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { hasCode, undefinedOn } from '../system-error.js';
import { findMember } from './group-members.js';

/**
 * Ends the group if this process dies first, even of SIGKILL. It waits on a line that this process sends when the
 * group is done, so the end of that input means that this process is gone. An exported `TMOUT` would cut that wait
 * short. While it lives, no other group can get this one's id. It prints its own id.
 */
const WATCHDOG = `trap '' TERM; { TMOUT= read -r <&3 || { kill -TERM 0; sleep 1; kill -KILL 0; }; } >/dev/null 2>&1 & echo $!`;

/**
 * Node gives a child sockets, on which `> /dev/stderr` fails. `cat` puts one real pipe behind both outputs, which
 * also keeps them in order. It outlasts SIGTERM, to pass on what a command prints as it stops.
 */
const RELAY = `exec > >(trap '' TERM; exec cat 3<&-) 2>&1`;

/** It reports the ids of the watchdog and the relay, which are in the group but are not the command's. */
const LAUNCHER = `set -- "$1" "$(${WATCHDOG})"; ${RELAY}; echo "$2 $!" >&3; exec "$BASH" --norc -c "$1" bash 3<&-`;

/** How long output may stay open after the shell has gone, and how long SIGTERM has before SIGKILL. */
const GRACE_MS = 1000;

/** How long a process gets that was told to stop by the command's last words, before it counts as left behind. */
const SETTLE_MS = 100;

/** Only a parent is told when a process ends, so the group is looked at again and again. */
const POLL_MS = { ending: 20, running: 250 };

/** Waits for a promise, but no longer than the grace period. */
function withinGrace(promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    // The immediate lets output be read that arrived while the event loop was busy.
    const timer = setTimeout(() => setImmediate(resolve), GRACE_MS);
    void promise.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

/** A shell line that runs in a process group of its own. */
export class ProcessGroup {
  /** Resolves with the shell's exit code. Children in the background may live on. */
  readonly exited: Promise<number | null>;
  readonly #outputClosed: Promise<unknown>;
  readonly #helperIds: Promise<string[]>;
  #lastMember: string | undefined;

  private constructor(
    private readonly child: ChildProcess,
    private readonly onOutput: (text: string) => void,
  ) {
    this.exited = new Promise((resolve) => child.once('exit', resolve));
    this.#outputClosed = new Promise((resolve) => child.stdout?.once('close', resolve));
    for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', onOutput);

    const reported = new Promise<string[]>((resolve) => {
      const lifeline = child.stdio[3];

      // A signal to the whole group may have ended the watchdog already.
      lifeline?.on('error', () => lifeline.destroy()).on('close', () => resolve([]));
      lifeline?.on('data', (line) => resolve(String(line).trim().split(' ')));
    });

    // A shell that is ended as it starts reports nothing, though its watchdog keeps the line open.
    this.#helperIds = Promise.race([reported, this.exited.then(() => withinGrace(reported)).then(() => [])]);
  }

  /** Rejects if bash could not be started. */
  static async start(
    command: string,
    { input, ...options }: { cwd: string | undefined; env: NodeJS.ProcessEnv; input?: AsyncIterable<string> },
    onOutput: (text: string) => void,
  ): Promise<ProcessGroup> {
    // Given a socket to read from, bash takes itself for a remote shell and would run ~/.bashrc.
    const args = ['--norc', '-c', LAUNCHER, 'bash', command];
    const child = spawn('bash', args, {
      ...options,
      detached: true,
      stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe', 'pipe'],
    });
    const group = new ProcessGroup(child, onOutput);

    await once(child, 'spawn');
    if (input) group.#feed(input);
    return group;
  }

  /** Once the shell has exited, takes its last output, and says whether it has left any process running. */
  async hasLeftovers(): Promise<boolean> {
    await withinGrace(this.#outputClosed);
    if (!(await this.#hasMembers())) return false;

    await delay(SETTLE_MS);
    return this.#hasMembers();
  }

  /** Resolves once none of the command's processes is left, or the signal has fired. */
  async untilEmpty(signal: AbortSignal, pollMs = POLL_MS.running): Promise<void> {
    while (!signal.aborted && (await this.#hasMembers())) {
      await delay(pollMs, undefined, { signal }).catch(undefinedOn('ABORT_ERR'));
    }
  }

  /** Ends every process of the group, politely at first. */
  async end(): Promise<void> {
    this.#signal('SIGTERM');

    try {
      await Promise.all([
        this.untilEmpty(AbortSignal.timeout(GRACE_MS), POLL_MS.ending),
        withinGrace(this.#outputClosed),
      ]);
    } finally {
      this.#signal('SIGKILL');
    }
    await this.untilEmpty(AbortSignal.timeout(GRACE_MS), POLL_MS.ending);
  }

  /** Waits for the last output, which a process that left the group may keep open. */
  drain(): Promise<void> {
    return withinGrace(this.#outputClosed);
  }

  /** Lets the watchdog go. What a process that left the group prints later is dropped, and keeps nothing alive. */
  release(): void {
    const lifeline = this.child.stdio[3];
    if (lifeline instanceof Socket) lifeline.end('\n');

    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.off('data', this.onOutput).resume();
      if (stream instanceof Socket && !stream.destroyed) stream.unref();
    }
  }

  async #hasMembers(): Promise<boolean> {
    const { pid } = this.child;
    if (pid === undefined) return false;

    this.#lastMember = await findMember(pid, await this.#helperIds, this.#lastMember);
    return this.#lastMember !== undefined;
  }

  #feed(input: AsyncIterable<string>): void {
    const { stdin } = this.child;
    if (!stdin) return;

    const source = Readable.from(input).on('error', (error) => {
      this.onOutput(`\n[Its input failed: ${error.message}]\n`);
      stdin.end();
    });

    // A command may close its input, or exit, without having read it all.
    const stop = (): void => void source.destroy();
    source.pipe(stdin).on('error', stop).on('close', stop);
  }

  #signal(signal: NodeJS.Signals): void {
    if (this.child.pid === undefined) return;

    try {
      process.kill(-this.child.pid, signal);
    } catch (error) {
      // The group is gone already. macOS says EPERM while only its zombies are left.
      if (!hasCode(error, 'ESRCH', 'EPERM')) throw error;
    }
  }
}
