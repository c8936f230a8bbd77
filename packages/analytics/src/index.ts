/**
 * Reports of usage, time and approvals over session logs.
 * @module analytics
 */
export { reportApprovals } from './reports/approvals.js';
export type { IStoreReportOptions, TReadableStore } from './reports/read-sessions.js';
export { createUsageReporter, type IUsageReporter, reportUsage } from './reports/report-log.js';
export { reportStoreUsage } from './reports/report-store.js';
export { reportStoreApprovals } from './reports/store-approvals.js';
