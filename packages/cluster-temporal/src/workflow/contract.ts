/** These names are in the histories of running workflows, so they cannot change. */
export const WORKFLOW_TYPE = 'holdfastSession';
export const WAKE_SIGNAL = 'wake';

/** The workflow's input. Running workflows outlive a deploy, so a new field must be optional. */
export interface IWorkflowInput {
  /** The session that the workflow runs. */
  sessionId: string;
  /** The heartbeat timeout of the session's activity. */
  heartbeatTimeoutMs: number;
}

/** The Temporal activities that a worker implements. */
export interface IActivities {
  /** Runs a session until it is idle. Returns the delay in ms until its next scheduled work, or `null` for none. */
  runSession(sessionId: string): Promise<number | null>;
}
