import type { IStoreUsageReport, IToolRow, IUsageFigures } from '@holdfast/interface/analytics';
import { previewOf } from '@holdfast/interface/log';
import stringWidth from 'string-width';

const LISTS = { model: 'byModel', driver: 'byDriver', day: 'byDay', session: 'bySession' } as const;
const HEADINGS = ['TURNS', 'CALLS', 'INPUT', 'OUTPUT', 'CACHED', 'COST', 'IN MODEL', 'IN TOOLS', 'WAITING'];
const UNKNOWN = '-';

/** What the rows of the table are. */
export type TGrouping = keyof typeof LISTS | 'tool';

function duration(ms: number): string {
  if (ms < 59_950) return `${(ms / 1000).toFixed(1)}s`;

  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

function cellsOf({ usage, cacheHitRate, time, turns }: IUsageFigures): string[] {
  const more = usage.isPartial ? '+' : '';
  const tokens = (amount?: number): string => (amount === undefined ? UNKNOWN : amount.toLocaleString('en-US') + more);

  return [
    String(turns),
    String(usage.modelCalls ?? UNKNOWN),
    tokens(usage.inputTokens),
    tokens(usage.outputTokens),
    cacheHitRate === undefined ? UNKNOWN : `${Math.round(cacheHitRate * 100)}%`,
    usage.cost === undefined ? UNKNOWN : `$${usage.cost.toFixed(4)}${more}`,
    ...[time.modelMs, time.toolMs, time.waitingMs].map(duration),
  ];
}

function toolCells({ toolName, calls, statuses, runMs }: IToolRow): string[] {
  return [previewOf(toolName), ...[calls, statuses.error ?? 0, statuses.denied ?? 0].map(String), duration(runMs)];
}

/** Names go to the left and figures to the right. */
function table(headings: string[], body: string[][]): string {
  const rows = [headings, ...body];
  const widths = headings.map((_, column) =>
    rows.reduce((width, row) => Math.max(width, stringWidth(row[column] ?? '')), 0),
  );

  function pad(cell: string, column: number): string {
    const space = ' '.repeat((widths[column] ?? 0) - stringWidth(cell));
    return column === 0 ? cell + space : space + cell;
  }

  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}

/** A report as one table. */
export function describeReport(report: IStoreUsageReport, by: TGrouping): string {
  if (by === 'tool') return table(['TOOL', 'CALLS', 'FAILED', 'DENIED', 'RAN FOR'], report.byTool.map(toolCells));

  const title = by === 'day' ? `DAY (${report.timeZone})` : by.toUpperCase();
  const rows = report[LISTS[by]].map((row) => [previewOf(row.key ?? '(none)', 200), ...cellsOf(row)]);
  const text = table([title, ...HEADINGS], [...rows, ['Total', ...cellsOf(report.total)]]);

  return report.total.usage.isPartial
    ? `${text}\n\n+ means at least: some calls had no token count or no price.`
    : text;
}
