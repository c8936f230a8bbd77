import type { IReportOptions, IUsageReport } from '@holdfast/interface/analytics';
import type { TEntry } from '@holdfast/interface/log';
import type { TSessionEvent } from '@holdfast/interface/session';
import { Calendar } from './calendar.js';
import { reportOf } from './rows.js';
import { Tally } from './tally.js';

/** A report that grows with one session's log. It keeps sums, and no conversation. */
export interface IUsageReporter {
  /** Takes the log's entries or events in order, from its start. It ignores live events and those it has had. */
  add(entry: TEntry | TSessionEvent): void;
  /** The report up to the last entry. More can be added afterwards. */
  report(): IUsageReport;
}

/** Starts a report over a log that is long or still growing. */
export function createUsageReporter(options: IReportOptions = {}): IUsageReporter {
  const calendar = new Calendar(options);
  const tally = new Tally(calendar);

  return {
    add(entry): void {
      if ('seq' in entry) tally.add(entry);
    },

    report(): IUsageReport {
      const report = reportOf(tally.facts(), calendar.timeZone);
      return { ...report, total: { ...report.total, usage: tally.usage } };
    },
  };
}

/** The report of one session's log. Over all its days, `total.usage` equals `getUsage()`. */
export function reportUsage(entries: Iterable<TEntry>, options?: IReportOptions): IUsageReport {
  const reporter = createUsageReporter(options);
  for (const entry of entries) reporter.add(entry);
  return reporter.report();
}
