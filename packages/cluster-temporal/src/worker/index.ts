/**
 * Runs an app's sessions for a cluster.
 * @module worker
 */
export { type IClusterWorker, type IClusterWorkerOptions, startClusterWorker } from './cluster-worker.js';
