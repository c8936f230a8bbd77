/**
 * What reports of usage, time and approvals hold.
 * @module analytics
 */

export type { IApproval, IStoreApprovalReport, IStoredApproval } from './approvals.js';
export type {
  IReportOptions,
  IStoreUsageReport,
  ITimeSpent,
  IToolRow,
  IUsageFigures,
  IUsageReport,
  IUsageRow,
} from './report.js';
