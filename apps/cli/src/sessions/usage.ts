import { reportStoreUsage } from '@holdfast/analytics';
import type { TExitCode } from '../program/exit.js';
import { storeName } from '../setup/store.js';
import { note, print, printJson } from '../terminal/output.js';
import { type IReportFlags, runReport } from './report.js';
import { describeReport, type TGrouping } from './usage-tables.js';

/** `holdfast sessions usage`. */
export function showUsage(flags: IReportFlags & { by: TGrouping }, ...ids: string[]): Promise<TExitCode> {
  return runReport(flags, ids, reportStoreUsage, (report) => {
    if (flags.output !== 'text') printJson(report);
    else if (report.byDay.length > 0) print(describeReport(report, flags.by));
    else note(`No usage was found in ${storeName(flags)}.`);
  });
}
