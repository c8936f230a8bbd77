import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { hasCode } from '../system-error.js';

/**
 * Ends the group if this process dies while the command runs, even of SIGKILL. It waits on a line that this process
 * sends when the command has ended, so the end of that input means that this process is gone. An exported
 * `TMOUT` would cut that wait short.
 */
const WATCHDOG = `(trap '' TERM; { TMOUT= read -r <&3 || { kill -TERM 0; sleep 1; kill -KILL 0; }; } &) >/dev/null 2>&1`;

/**
 * Node gives a child sockets, on which `> /dev/stderr` fails. `cat` puts one real pipe behind both outputs, which
 * also keeps them in order. It outlasts SIGTERM, to pass on what a command prints as it stops.
 */
const LAUNCHER = `${WATCHDOG}; exec 3<&-; exec "$BASH" --norc -c "$1" bash > >(trap '' TERM; exec cat) 2>&1`;

/** How long output may stay open after the shell has gone, and how long SIGTERM has before SIGKILL. */
const GRACE_MS = 1000;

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
  readonly #closed: Promise<unknown>;

  private constructor(
    private readonly child: ChildProcess,
    private readonly onOutput: (text: string) => void,
  ) {
    this.exited = new Promise((resolve) => child.once('exit', resolve));
    this.#closed = new Promise((resolve) => child.once('close', resolve));
    for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', onOutput);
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
    void group.exited.then(() => group.#dismissWatchdog());
    if (input) group.#feed(input);
    return group;
  }

  /** Ends every process of the group, politely at first. */
  async end(): Promise<void> {
    this.#signal('SIGTERM');
    await withinGrace(this.#closed);
    this.#signal('SIGKILL');
  }

  /** Takes the last output. What background children print later is dropped, and keeps no process alive. */
  async release(): Promise<void> {
    await withinGrace(this.#closed);

    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.off('data', this.onOutput).resume();
      if (stream instanceof Socket && !stream.destroyed) stream.unref();
    }
  }

  #dismissWatchdog(): void {
    const lifeline = this.child.stdio[3];

    // A signal to the whole group may have ended the watchdog already.
    if (lifeline instanceof Socket) lifeline.on('error', () => lifeline.destroy()).end('\n');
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
