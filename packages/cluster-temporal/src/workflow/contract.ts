/** These names are in the histories of running workflows, so they cannot change. */
export const WORKFLOW_TYPE = 'holdfastSession';
export const WAKE_SIGNAL = 'wake';

/** All that Temporal is told about a session. Running workflows outlive a deploy, so a new field must be optional. */
export interface IWorkflowInput {
  /** The session that the workflow keeps going. */
  sessionId: string;
  /** How long its worker may be silent. */
  heartbeatTimeoutMs: number;
}

/** What a worker does for a workflow. */
export interface IActivities {
  /** Runs a session for as long as it has work, and gives the time until it has more, or `null` if none is planned. */
  runSession(sessionId: string): Promise<number | null>;
}
