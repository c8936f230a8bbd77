/**
 * The host that gateways use. Workers are in `@holdfast/cluster-temporal/worker`.
 * @module cluster-temporal
 */
export { createClusterHost, type IClusterHost, type IClusterHostOptions } from './gateway/cluster-host.js';
export type { IClusterOptions, ITemporalOptions } from './options.js';
