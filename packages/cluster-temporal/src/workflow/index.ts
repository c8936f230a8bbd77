/**
 * The workflow that keeps one session going. Workers load it themselves, so only a test that replays a history
 * has a reason to name it.
 * @module workflow
 */
import { condition, continueAsNew, defineSignal, proxyActivities, setHandler } from '@temporalio/workflow';
import { type IActivities, type IWorkflowInput, WAKE_SIGNAL } from './contract.js';

export type { IWorkflowInput } from './contract.js';

/** A round adds about a dozen events to the history, and each workflow task replays all of it. */
const ROUNDS_PER_RUN = 10;

/** Runs a session on each wake signal or timer, and completes when the session has no scheduled work. */
export async function holdfastSession(input: IWorkflowInput): Promise<void> {
  const { runSession } = proxyActivities<IActivities>({
    heartbeatTimeout: input.heartbeatTimeoutMs,
    startToCloseTimeout: '365 days',
    retry: { initialInterval: '100 ms', maximumInterval: '2 seconds' },
  });

  let isWoken = false;
  setHandler(defineSignal(WAKE_SIGNAL), () => {
    isWoken = true;
  });

  for (let round = 0; round < ROUNDS_PER_RUN; round++) {
    isWoken = false;
    const delayMs = await runSession(input.sessionId);

    if (isWoken) continue;
    if (delayMs === null) return;
    if (delayMs > 0) await condition(() => isWoken, delayMs);
  }

  await continueAsNew<typeof holdfastSession>(input);
}
