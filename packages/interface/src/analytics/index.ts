/**
 * What reports of usage and time hold.
 * @module analytics
 */
export type * from './report.js';
