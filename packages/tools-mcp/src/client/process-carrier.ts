import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { messageOf } from '@holdfast/interface/session';
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import spawn from 'cross-spawn';
import { z } from 'zod';

const GRACE_MS = 1000;
const KEPT_ERROR_LENGTH = 500;
const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;
const HAS_GROUPS = process.platform !== 'win32';

/** The program of a stdio server. */
export interface IProgram {
  command: string;
  args?: string[];
  env?: Record<string, string>;
  cwd: string;
}

/**
 * A server on standard input and output. The SDK's own carrier ends only the process that it started, which is often
 * a launcher such as `npx`, and lets a terminal's Ctrl-C reach it. This one gives the server a process group.
 */
export class ProcessCarrier implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: Transport['onmessage'];

  /** The end of what the server wrote to standard error. */
  lastWords = '';

  readonly #buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
  #child: ChildProcess | undefined;
  #exited: Promise<void> | undefined;

  constructor(private readonly program: IProgram) {}

  /** The SDK knows a stdio carrier by this and `stderr`. */
  get pid(): number | undefined {
    return this.#child?.pid;
  }

  get stderr(): ChildProcess['stderr'] | undefined {
    return this.#child?.stderr;
  }

  async start(): Promise<void> {
    const { command, args = [], env, cwd } = this.program;
    const environment = { ...getDefaultEnvironment(), ...env };
    const child = spawn(command, args, { cwd, env: environment, detached: HAS_GROUPS, windowsHide: true });
    this.#child = child;

    for (const source of [child, child.stdin, child.stdout]) source?.on('error', (error) => this.onerror?.(error));
    child.stdout?.on('data', (chunk: Buffer) => this.#receive(chunk));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-KEPT_ERROR_LENGTH);
    });

    if (child.pid !== undefined) this.#watch(child);
    await once(child, 'spawn');
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve, reject) => {
      const input = this.#child?.stdin;
      if (!input) return reject(new Error('The server has not been started.'));
      input.write(serializeMessage(message), (error) => (error ? reject(error) : resolve()));
    });
  }

  /** Ends the server's input, then asks it to stop, then stops it. */
  async close(): Promise<void> {
    this.#child?.stdin?.end();
    const timers = [setTimeout(() => this.#signal('SIGTERM'), GRACE_MS), setTimeout(this.#kill, 2 * GRACE_MS)];

    await this.#exited;
    for (const timer of timers) clearTimeout(timer);
  }

  #watch(child: ChildProcess): void {
    process.setMaxListeners(process.getMaxListeners() + 1).on('exit', this.#kill);

    child.once('exit', () => {
      this.#kill();
      process.off('exit', this.#kill).setMaxListeners(process.getMaxListeners() - 1);
      this.#child = undefined;

      // Something that left the group may hold the pipes open for ever.
      setTimeout(() => {
        child.stdout?.destroy();
        child.stderr?.destroy();
      }, GRACE_MS).unref();
    });

    this.#exited = new Promise<void>((resolve) => child.once('close', () => resolve())).then(() => this.onclose?.());
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch (error) {
      this.lastWords = messageOf(error);
      this.#kill();
      return;
    }

    for (let hasMore = true; hasMore; ) hasMore = this.#deliverNext();
  }

  #deliverNext(): boolean {
    try {
      const message = this.#buffer.readMessage();
      if (message === null) return false;
      this.onmessage?.(message);
    } catch (cause) {
      this.onerror?.(new Error(`It wrote something that is not MCP: ${messageOf(cause)}`, { cause }));
    }
    return true;
  }

  readonly #kill = (): void => this.#signal('SIGKILL');

  #signal(signal: NodeJS.Signals): void {
    const { pid } = this;
    if (pid === undefined) return;

    try {
      process.kill(HAS_GROUPS ? -pid : pid, signal);
    } catch (cause) {
      const isGone = z.util.isObject(cause) && cause.code === 'ESRCH';
      if (!isGone) this.onerror?.(new Error(`It could not be stopped: ${messageOf(cause)}`, { cause }));
    }
  }
}
