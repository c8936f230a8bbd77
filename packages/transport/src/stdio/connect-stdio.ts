import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { systemClock } from '@holdfast/interface/session';
import type { IClientOptions } from '../client/options.js';
import type { IRemoteHost } from '../client/remote-host.js';
import { connectDuplex } from '../rpc/connect-duplex.js';
import type { IDuplex } from '../rpc/duplex.js';
import { streamDuplex } from './stream-duplex.js';

/** Each step of ending a child that has not exited since its input ended. */
const ESCALATION = [
  { signal: 'SIGTERM', afterMs: 2000 },
  { signal: 'SIGKILL', afterMs: 30_000 },
] as const;

/** How to start a server as a child process. */
export interface IConnectStdioOptions extends IClientOptions {
  /** Where the program runs: in this process's folder unless given. */
  cwd?: string;
  /** All of the program's variables: this process's unless given. */
  env?: NodeJS.ProcessEnv;
}

async function startChild(command: string, args: readonly string[], options: IConnectStdioOptions): Promise<IDuplex> {
  const { cwd, env, clock = systemClock } = options;
  const child = spawn(command, args, { cwd, env, stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = new Promise((resolve) => child.once('exit', resolve));
  await once(child, 'spawn');

  const duplex = streamDuplex(child.stdout, child.stdin);

  async function close(): Promise<void> {
    const timers = ESCALATION.map(({ signal, afterMs }) => clock.setTimer(() => child.kill(signal), afterMs));
    child.stdin.end();

    await exited;
    for (const cancel of timers) cancel();
    await duplex.close();
  }

  return { ...duplex, close };
}

/** Starts a program that serves on its standard input and output, and starts it again if it dies. No shell is used. */
export function connectStdio(
  command: string,
  args: readonly string[] = [],
  options: IConnectStdioOptions = {},
): Promise<IRemoteHost> {
  return connectDuplex(() => startChild(command, args, options), options);
}
