import type { IClock, ISessionHost, TPrompt, TReportError } from '@holdfast/interface/session';
import type { IGatewayOptions } from '@holdfast/transport';
import type { RequestStateCodec, ServerContext } from '@modelcontextprotocol/server';

/** How to serve sessions to MCP clients. A quiet call reports progress at each heartbeat. */
export interface IMcpOptions extends Omit<IGatewayOptions, 'limits'> {
  /** What clients are told that they are talking to. */
  serverInfo?: { name: string; version: string; title?: string };
  /** Lets the calling model allow permission requests with `answer_prompt`. Without it, the model can only deny them. */
  allowModelApproval?: boolean;
}

/** Where a call stood when it stopped to ask the client's user. The client sends it back with the answer. */
export interface IResumption {
  sessionId: string;
  turnId: string;
  promptId: string;
  /** How many times this call has asked. */
  round: number;
  /** The last progress reported, which may only grow. */
  progress: number;
}

/** What the tools and resources of one caller work with. */
export interface IServing {
  /** Acts as the caller. */
  host: ISessionHost;
  /** Counts a session against the caller's limit, until the returned function is called. */
  admitSession(sessionId: string | undefined): () => void;
  allowModelApproval: boolean;
  heartbeatMs: number;
  clock: IClock;
  report: TReportError;
  resumptions: RequestStateCodec<IResumption>;
  /** What its turns are marked as. A `chat` caller may not choose that. */
  source: 'external' | undefined;
  /** Whether the caller must leave a prompt to staff. */
  isForStaff(prompt: TPrompt): boolean;
  showsForms(context: ServerContext): boolean;
  /** Whether a request's signal fired because the client cancelled, and not because a connection or the server ended. */
  isCancellation(signal: AbortSignal): boolean;
}

/** The driver of what the calling model submits and answers. */
export const MODEL_DRIVER_ID = 'mcp-model';

/** The driver of what the client's user answers in a form. */
export const USER_DRIVER_ID = 'mcp-user';
