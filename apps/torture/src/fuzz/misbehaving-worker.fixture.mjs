// A worker that does what each trial's target names.
import { parentPort } from 'node:worker_threads';

const DEEDS = {
  backtrack: () => /^(a+)+$/.test(`${'a'.repeat(60)}!`),
  wait: () => undefined,
  reject: () => void Promise.reject(new Error('Nobody listens')),
  behave: () => parentPort.postMessage({ type: 'done', isPast: true, failures: [] }),
};

parentPort.on('message', ({ target }) => {
  parentPort.postMessage({ type: 'input', input: target });
  DEEDS[target]();
});
