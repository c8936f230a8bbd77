/**
 * Reports of usage and time over session logs.
 * @module analytics
 */
export { createUsageReporter, type IUsageReporter, reportUsage } from './reports/report-log.js';
export { type IStoreReportOptions, reportStoreUsage, type TReadableStore } from './reports/report-store.js';
