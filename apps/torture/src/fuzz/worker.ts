// The thread that runs trials. An exception or a rejection that nothing handles ends it, and its parent sees that.
import { setImmediate as nextTask } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import type { ITrialRequest, TTargetName, TWorkerMessage } from './protocol.js';
import { httpClient, rpcClient } from './targets/clients.js';
import { bundles, transcripts } from './targets/imports.js';
import { modelReplies } from './targets/model-replies.js';
import { rules, shellLines } from './targets/permissions.js';
import { httpServer, rpcServer } from './targets/servers.js';
import { logLines, promptHistory, storeFiles } from './targets/store-files.js';
import { cronLines, slashCommands } from './targets/typed-lines.js';
import { type ITarget, Trial } from './trial.js';

const TARGETS: Record<TTargetName, ITarget> = {
  'log-lines': logLines,
  'store-files': storeFiles,
  'prompt-history': promptHistory,
  'rpc-server': rpcServer,
  'rpc-client': rpcClient,
  'http-server': httpServer,
  'http-client': httpClient,
  rules,
  'shell-lines': shellLines,
  transcripts,
  bundles,
  'model-replies': modelReplies,
  'cron-lines': cronLines,
  'slash-commands': slashCommands,
};

function tell(message: TWorkerMessage): void {
  parentPort?.postMessage(message);
}

parentPort?.on('message', async ({ target, seed, folder }: ITrialRequest) => {
  const { run, pastMeans } = TARGETS[target];
  const trial = new Trial(seed, folder, (input) => tell({ type: 'input', input }));
  const isPast = (await run(trial).catch(trial.fail)) === true;

  if (Object.keys(Object.prototype).length > 0) throw new Error('The prototype of all objects was polluted.');

  // A rejection that nothing handles is raised only when this task ends.
  await nextTask();
  tell({ type: 'done', isPast, pastMeans, failures: trial.failures });
});
