import type { ICaller } from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import { callerKey } from '@holdfast/transport/adapter';
import { isInitializeRequest, WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/server';
import type { TCreateServer } from '../server/create-server.js';
import { refusal, releasingAfter } from './responses.js';

/** Few clients say goodbye, so one that has had no request open for this long is forgotten. */
const IDLE_MS = 30 * 60_000;

interface ILegacyConnection {
  caller: ICaller;
  transport: WebStandardStreamableHTTPServerTransport;
  openRequests: number;
  stopTimer?(): void;
}

/** Serves the 2025 revisions, in which forms and cancellation need the server to remember each client. */
export class LegacyConnections {
  readonly #byId = new Map<string, ILegacyConnection>();

  constructor(
    private readonly gateway: IGateway,
    private readonly createServer: TCreateServer,
  ) {}

  async fetch(request: Request, parsedBody: unknown, caller: ICaller): Promise<Response> {
    const id = request.headers.get('mcp-session-id');
    if (id === null && isInitializeRequest(parsedBody)) return this.#initialize(request, parsedBody, caller);
    if (id === null) return refusal(400, 'The request has no Mcp-Session-Id header. Send initialize first.');

    const connection = this.#byId.get(id);
    const isOwn = connection !== undefined && callerKey(connection.caller) === callerKey(caller);
    if (!isOwn) return refusal(404, 'This Mcp-Session-Id is not known. Send initialize again.');

    return this.#handle(id, connection, request, parsedBody);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byId.values()].map(({ transport }) => transport.close()));
  }

  async #initialize(request: Request, parsedBody: unknown, caller: ICaller): Promise<Response> {
    const release = this.gateway.admitConnection(caller);
    const id = crypto.randomUUID();
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => id,
      keepAliveMs: this.gateway.heartbeatMs,
    });

    const connection: ILegacyConnection = { caller, transport, openRequests: 0 };
    this.#byId.set(id, connection);
    transport.onclose = (): void => {
      this.#byId.delete(id);
      connection.stopTimer?.();
      release();
    };

    await this.createServer({ caller }).connect(transport);
    const response = await this.#handle(id, connection, request, parsedBody);
    if (!response.ok) await transport.close();
    return response;
  }

  #handle(id: string, connection: ILegacyConnection, request: Request, parsedBody: unknown): Promise<Response> {
    const { clock, report } = this.gateway;
    connection.stopTimer?.();
    connection.openRequests += 1;

    const release = (): void => {
      connection.openRequests -= 1;
      if (connection.openRequests > 0 || !this.#byId.has(id)) return;
      connection.stopTimer = clock.setTimer(() => void connection.transport.close().catch(report), IDLE_MS);
    };
    return releasingAfter(release, () => connection.transport.handleRequest(request, { parsedBody }));
  }
}
