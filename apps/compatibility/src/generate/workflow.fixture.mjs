import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { startClusterWorker } from '@holdfast/cluster-temporal/worker';
import { createApp } from '@holdfast/framework';
import { castOf } from '../cast.fixture.mjs';
import { until } from './stage.fixture.mjs';

/** Temporal's own JSON. Workers are named in it after their process and machine, which is taken out. */
async function readHistory(address, runId) {
  const which = ['--workflow-id', 'holdfast/clustered', ...(runId ? ['--run-id', runId] : [])];
  const { stdout } = await promisify(execFile)('temporal', [
    'workflow',
    'show',
    '--address',
    address,
    ...which,
    '--output',
    'json',
  ]);

  return JSON.parse(stdout, (key, value) => (key === 'identity' ? 'holdfast' : value));
}

function historyEndingWith(address, type) {
  return until(async () => {
    const history = await readHistory(address);
    return history.events.at(-1).eventType === `EVENT_TYPE_${type}` && history;
  });
}

const runBefore = ({ events }) => events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId;

/** Runs a session in a cluster, and gives the history of each run of its workflow, by name. */
export async function recordWorkflow(store, address) {
  const app = createApp({ ...castOf(), store });
  const worker = await startClusterWorker({ app, store, temporal: { address }, idleMs: 0, heartbeatTimeoutMs: 30_000 });

  try {
    const session = await worker.host.session({ sessionId: 'clustered' });
    const schedule = { type: 'interval', everyMs: 3_600_000 };
    const { taskId } = await session.startLoop({ input: 'Report', schedule });

    // The first run has a timer that fires, then timers that signals cancel, and ends by starting the second.
    let sleeping = await historyEndingWith(address, 'TIMER_STARTED');
    await session.startLoop({ input: 'Soon', schedule: { type: 'once', at: Date.now() + 3000 } });
    await until(() => session.getMessages().length > 0);

    while (!runBefore(sleeping)) {
      await session.rename('Clustered');
      sleeping = await historyEndingWith(address, 'TIMER_STARTED');
    }

    const continued = await readHistory(address, runBefore(sleeping));
    await session.stopLoop(taskId);

    return { continued, sleeping, completed: await historyEndingWith(address, 'WORKFLOW_EXECUTION_COMPLETED') };
  } finally {
    await worker.close();
  }
}
