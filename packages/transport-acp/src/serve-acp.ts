import { hostAs } from '@holdfast/interface/host';
import type { ICaller, ISessionHost } from '@holdfast/interface/session';
import type { TMessageLimits } from '@holdfast/transport';
import { resolveLimits } from '@holdfast/transport/carrier';
import type { IStdioOptions } from '@holdfast/transport/stdio';
import { connectAgent } from './agent.js';
import { messageStream } from './message-stream.js';
import type { IAcpOptions } from './options.js';

/** How to serve an editor on standard input and output, or on other streams. */
export interface IServeAcpOptions extends IAcpOptions, IStdioOptions {
  /** The limits on one message, where they differ from the defaults. */
  limits?: Partial<TMessageLimits>;
}

function actingAs(caller: ICaller, { hostFor }: IAcpOptions): IAcpOptions {
  return hostFor ? { hostFor: async (request) => hostAs(await hostFor(request), caller) } : {};
}

/** Serves a host to one editor. It resolves when the editor has left, which ends no turn. */
export async function serveAcp(host: ISessionHost, options: IServeAcpOptions = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout, caller, signal } = options;
  if (signal?.aborted) return;

  const stream = messageStream(input, output, resolveLimits(options.limits));
  const agent = caller
    ? connectAgent(hostAs(host, caller), stream, { ...options, ...actingAs(caller, options) })
    : connectAgent(host, stream, options);

  signal?.addEventListener('abort', agent.close);
  try {
    await agent.closed;
  } finally {
    signal?.removeEventListener('abort', agent.close);
    await stream.close();
  }
}
