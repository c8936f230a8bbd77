import { execFileSync } from 'node:child_process';
import { startClusterWorker } from '@holdfast/cluster-temporal/worker';
import { createApp } from '@holdfast/framework';
import { castOf } from '../cast.fixture.mjs';
import { until } from './stage.fixture.mjs';

/** Temporal's own JSON. Workers are named in it after their process and machine, which is taken out. */
function readHistory(address, runId) {
  const which = ['--workflow-id', 'holdfast/clustered', ...(runId ? ['--run-id', runId] : [])];
  const text = execFileSync('temporal', ['workflow', 'show', '--address', address, ...which, '--output', 'json']);

  return JSON.parse(text, (key, value) => (key === 'identity' ? 'holdfast' : value));
}

const endsWith = ({ events }, type) => events.at(-1).eventType === `EVENT_TYPE_${type}`;

/** Runs a session in a cluster, and gives the history of each run of its workflow, by name. */
export async function recordWorkflow(store, address) {
  const app = createApp({ ...castOf(), store });
  const worker = await startClusterWorker({ app, store, temporal: { address }, idleMs: 0, heartbeatTimeoutMs: 30_000 });
  const latest = () => readHistory(address);
  const firstRunId = () => latest().events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;

  try {
    const session = await worker.host.session({ sessionId: 'clustered' });
    const schedule = { type: 'interval', everyMs: 3_600_000 };
    const { taskId } = await session.startLoop({ input: 'Report', schedule });

    // The first run has a timer that fires, then timers that signals cancel, and ends by starting the second.
    await until(() => endsWith(latest(), 'TIMER_STARTED'));
    await session.startLoop({ input: 'Soon', schedule: { type: 'once', at: Date.now() + 3000 } });
    await until(() => session.getMessages().length > 0);

    while (!firstRunId()) {
      await session.rename('Clustered');
      await until(() => endsWith(latest(), 'TIMER_STARTED'));
    }

    const [continued, sleeping] = [readHistory(address, firstRunId()), latest()];
    await session.stopLoop(taskId);
    await until(() => endsWith(latest(), 'WORKFLOW_EXECUTION_COMPLETED'));

    return { continued, sleeping, completed: latest() };
  } finally {
    await worker.close();
  }
}
