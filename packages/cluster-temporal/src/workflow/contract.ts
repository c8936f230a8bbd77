/** These names are in the histories of running workflows, so they cannot change. */
export const WORKFLOW_TYPE = 'holdfastSession';
export const WAKE_SIGNAL = 'wake';

/** All that Temporal is told about a session. */
export interface IWorkflowInput {
  sessionId: string;
  heartbeatTimeoutMs: number;
}

/** What a worker does for a workflow. */
export interface IActivities {
  /** Runs a session for as long as it has work, and gives the time until it has more, or `null` if none is planned. */
  runSession(sessionId: string): Promise<number | null>;
}
