import type { McpServer } from '@agentclientprotocol/sdk';
import type { ISessionHost, TReportError } from '@holdfast/interface/session';

/** An MCP server as an editor describes it. */
export type TAcpMcpServer = McpServer;

/** What an editor asks for when it creates or loads a session. */
export interface IAcpSessionRequest {
  /** The session that is about to be created or opened. */
  sessionId: string;
  /** The editor's folder, as an absolute path. */
  cwd: string;
  /** The servers whose tools the session should have. They can hold secrets, and are never stored. */
  mcpServers: readonly TAcpMcpServer[];
}

/** How to serve an editor. */
export interface IAcpOptions {
  /** What the editor is told that it is talking to. */
  agentInfo?: { name: string; version: string; title?: string };
  /**
   * Gives the host that is to run a session with the editor's folder and MCP servers. It must share its store with the
   * served host. Without it the served host runs every session, and the user is told that the servers are left out.
   */
  hostFor?(request: IAcpSessionRequest): ISessionHost | Promise<ISessionHost>;
  /** The editor has closed a session or left, so what `hostFor` made for it can go. */
  onRelease?(sessionId: string): unknown;
  /** Gets the failures that the editor is not told about. It is `console.error` unless given. */
  onError?: TReportError;
}
