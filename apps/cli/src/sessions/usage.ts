import { reportStoreUsage } from '@holdfast/analytics';
import type { IReportOptions } from '@holdfast/interface/analytics';
import { isHoldfastError } from '@holdfast/interface/session';
import { EXIT, type TExitCode, UsageError } from '../program/exit.js';
import type { IOutputFlags, IStoreFlags } from '../program/flags.js';
import { openStore, storeName } from '../setup/store.js';
import { note, print, printJson } from '../terminal/output.js';
import { describeReport, type TGrouping } from './usage-tables.js';

interface IUsageFlags extends IStoreFlags, IOutputFlags, IReportOptions {
  by: TGrouping;
}

function asUsageError(error: unknown): never {
  throw isHoldfastError(error, 'invalid_argument') ? new UsageError(error.message) : error;
}

/** `holdfast sessions usage`. It works while other processes have the sessions. */
export async function showUsage(flags: IUsageFlags, ...ids: string[]): Promise<TExitCode> {
  const { since, until, timeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone } = flags;
  const options = { since, until, timeZone, sessionIds: ids.length > 0 ? ids : undefined };
  await using store = await openStore(flags);
  const report = await reportStoreUsage(store, options).catch(asUsageError);

  if (flags.output !== 'text') printJson(report);
  else if (report.byDay.length > 0) print(describeReport(report, flags.by));
  else note(`No usage was found in ${storeName(flags)}.`);

  for (const { error } of report.skipped) note(`Left out: ${error.message}`);
  return report.skipped.length > 0 ? EXIT.failure : EXIT.success;
}
