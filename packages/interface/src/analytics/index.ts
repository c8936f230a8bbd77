/**
 * What reports of usage and time hold.
 * @module analytics
 */

export type {
  IReportOptions,
  IStoreUsageReport,
  ITimeSpent,
  IToolRow,
  IUsageFigures,
  IUsageReport,
  IUsageRow,
} from './report.js';
