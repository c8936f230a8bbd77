import { reportStoreApprovals } from '@holdfast/analytics';
import type { IStoredApproval } from '@holdfast/interface/analytics';
import { previewOf } from '@holdfast/interface/log';
import type { TExitCode } from '../program/exit.js';
import { storeName } from '../setup/store.js';
import { note, printJson } from '../terminal/output.js';
import { type IReportFlags, runReport } from './report.js';
import { printTable } from './table.js';

const HEADINGS = ['WHEN (UTC)', 'SESSION', 'BY', 'DECISION', 'CALL'];

function toRow({ at, sessionId, by = '-', decision, toolName, input, editedInput }: IStoredApproval): string[] {
  const time = new Date(at).toISOString().slice(0, 19).replace('T', ' ');
  const versions = (editedInput ? [input, editedInput] : [input]).map((each) => previewOf(JSON.stringify(each)));
  return [time, sessionId, previewOf(by), decision, `${previewOf(toolName)} ${versions.join(' -> ')}`];
}

/** `holdfast sessions approvals`. */
export function showApprovals(flags: IReportFlags, ...ids: string[]): Promise<TExitCode> {
  return runReport(flags, ids, reportStoreApprovals, (report) => {
    if (flags.output === 'json') printJson(report);
    else if (flags.output === 'jsonl') report.approvals.forEach(printJson);
    else if (report.approvals.length > 0) printTable(HEADINGS, report.approvals.map(toRow));
    else note(`No approvals were found in ${storeName(flags)}.`);
  });
}
