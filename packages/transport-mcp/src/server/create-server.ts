import { hostAs } from '@holdfast/interface/host';
import type { ICaller } from '@holdfast/interface/session';
import type { IGateway } from '@holdfast/transport';
import { callerKey, isForStaff } from '@holdfast/transport/adapter';
import type { EndSignal } from '@holdfast/transport/carrier';
import { createRequestStateCodec, McpServer, SdkError, SdkErrorCode } from '@modelcontextprotocol/server';
import manifest from '../../package.json' with { type: 'json' };
import { MAX_ROUNDS } from './follow-turn.js';
import { showsForms } from './forms.js';
import type { IMcpOptions, IResumption, IServing } from './options.js';
import { addTools } from './tools.js';
import { addTranscripts } from './transcripts.js';

const KEY_BYTES = 32;
const DAY_SECONDS = 86_400;

const INSTRUCTIONS =
  'Each session is an agent with its own tools and a stored conversation. Give it a task with start_session. While ' +
  'the status is "running", call continue_session with no prompt to wait for more. When it is "waiting", see "next".';

/** Who a server is for, and how they are connected. */
export interface IConnection {
  caller?: ICaller;
  /** In the 2026 revision over HTTP, a client cancels a request by closing its stream. */
  cancelsByClosing?: boolean;
  /** Comes if the server itself ends the stream, which cancels nothing. */
  cut?: EndSignal;
}

/** Makes the server for one connection, or for one request where there are no connections. */
export type TCreateServer = (connection: IConnection) => McpServer;

function isConnectionClosed({ reason }: AbortSignal): boolean {
  return reason instanceof SdkError && reason.code === SdkErrorCode.ConnectionClosed;
}

/** The servers that it makes share a key, so that a call which one of them paused can go on in another. */
export function serverFactory(gateway: IGateway, options: IMcpOptions): TCreateServer {
  const { serverInfo = { name: 'holdfast', version: manifest.version }, allowModelApproval = false } = options;
  const { heartbeatMs, clock, report } = gateway;
  const key = crypto.getRandomValues(new Uint8Array(KEY_BYTES));

  return ({ caller, cancelsByClosing = false, cut }) => {
    const bind = (): string => callerKey(caller);
    const resumptions = createRequestStateCodec<IResumption>({ key, bind, ttlSeconds: DAY_SECONDS });

    const server = new McpServer(serverInfo, {
      instructions: INSTRUCTIONS,
      capabilities: { tools: { listChanged: false }, resources: { listChanged: false } },
      requestState: { verify: resumptions.verify },
      inputRequired: { maxRounds: MAX_ROUNDS + 1, roundTimeoutMs: DAY_SECONDS * 1000 },
    });

    const serving: IServing = {
      host: caller ? hostAs(gateway.host, caller) : gateway.host,
      admitSession: (sessionId) => gateway.admitSession(caller, sessionId),
      source: caller?.access === 'chat' ? undefined : 'external',
      isForStaff: (prompt) => isForStaff(caller, prompt),
      allowModelApproval,
      heartbeatMs,
      clock,
      report,
      resumptions,
      showsForms: (context) => showsForms(context, server.server.getClientCapabilities()),
      isCancellation: (signal) =>
        !gateway.closing.reason && !cut?.reason && (cancelsByClosing || !isConnectionClosed(signal)),
    };

    addTools(server, serving);
    addTranscripts(server, serving);
    return server;
  };
}
