import type { AgentContext, ClientCapabilities } from '@agentclientprotocol/sdk';
import type { TReportError } from '@holdfast/interface/session';

/** The other end of a connection. */
export interface IEditor {
  client: AgentContext;
  /** Fires when the connection has closed. */
  gone: AbortSignal;
  capabilities(): ClientCapabilities;
  /** Tells this editor's messages, which it already shows, from those of other clients. */
  driverId: string;
  report: TReportError;
}
