import type { ISessionHost } from '@holdfast/interface/session';
import type { ITransportLimits } from '@holdfast/transport';
import { createGateway } from '@holdfast/transport';
import type { IStdioOptions } from '@holdfast/transport/stdio';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { LineTransport } from './line-transport.js';
import { serverFactory } from './server/create-server.js';
import type { IMcpOptions } from './server/options.js';

/** How to serve an MCP client on standard input and output, or on other streams. */
export interface IServeMcpStdioOptions extends IMcpOptions, IStdioOptions {
  /** The limits that differ from the defaults. A client that is past `backlogBytes` is cut off. */
  limits?: Partial<Pick<ITransportLimits, 'messageBytes' | 'depth' | 'values' | 'sessions' | 'backlogBytes'>>;
}

/** Serves a host to one client, in the revision that it opens with. It resolves when the client has left, which ends no turn. */
export async function serveMcpStdio(host: ISessionHost, options: IServeMcpStdioOptions = {}): Promise<void> {
  const { input = process.stdin, output = process.stdout, caller, signal } = options;
  if (signal?.aborted) return;

  const gateway = createGateway(host, options);
  const createServer = serverFactory(gateway, options);
  const transport = new LineTransport(input, output, gateway.limits);
  const server = serveStdio(() => createServer({ caller }), { transport, onerror: gateway.report });

  const stop = (): void => void gateway.close();
  transport.ending.wait(stop);
  signal?.addEventListener('abort', stop);
  await new Promise((resolve) => gateway.closing.wait(resolve));

  signal?.removeEventListener('abort', stop);
  await server.close();
}
