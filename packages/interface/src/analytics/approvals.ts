import type { TJsonObject } from '../base/json.js';
import type { IStoreUsageReport } from './report.js';

/** How one request for permission was decided. */
export interface IApproval {
  /** `edited` is approved with other arguments, and `expired` is denied because nobody answered in time. */
  decision: 'approved' | 'edited' | 'denied' | 'expired';
  /** The principal who decided. It is left out if the app's own code did, or nobody, and in a log of release 0.1. */
  by?: string;
  /** The label that came with the answer. It proves nothing. */
  driverId?: string;
  /** When it was decided. */
  at: number;
  askedAt: number;
  promptId: string;
  callId: string;
  toolName: string;
  /** The arguments that were asked for. */
  input: TJsonObject;
  /** The arguments that were approved in their place. */
  editedInput?: TJsonObject;
  reason?: string;
  /** The rules that the answer allowed for the rest of the session. */
  grants?: string[];
  /** The subagent that the request was relayed from. */
  from?: { sessionId: string; agent: string };
}

/** An approval, with the session in which it was decided. */
export interface IStoredApproval extends IApproval {
  sessionId: string;
}

/** The approvals of many sessions, in which a subagent's request counts once. */
export interface IStoreApprovalReport extends Pick<IStoreUsageReport, 'skipped'> {
  /** The earliest decision first. */
  approvals: IStoredApproval[];
}
