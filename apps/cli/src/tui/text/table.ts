import stringWidth from 'string-width';
import { type IPage, wrap } from './lines.js';

const GAP = '  ';
const NARROWEST_COLUMN = 8;

type TRow = readonly string[];
type TAlignment = 'left' | 'center' | 'right' | null | undefined;

/** Narrow columns get all that they need, and the wide ones share the rest. */
function shareOut(needs: readonly number[], room: number): number[] {
  const total = (cap: number): number => needs.reduce((sum, need) => sum + Math.min(need, cap), 0);

  let cap = room;
  while (cap > 1 && total(cap) > room) cap -= 1;
  return needs.map((need) => Math.min(need, cap));
}

function pad(text: string, width: number, alignment: TAlignment): string {
  const spare = ' '.repeat(Math.max(0, width - stringWidth(text)));
  return alignment === 'right' ? spare + text : text + spare;
}

function asRecords(header: TRow, rows: readonly TRow[], { theme, width }: IPage): string[] {
  const records = rows.map((row) =>
    row.map((cell, column) => `${theme.bold(`${header[column]}:`)} ${cell}`).join('\n'),
  );
  return wrap(records.join('\n\n'), width);
}

/** Styled cells in columns or, where those would be too narrow to read, as one record after another. */
export function renderTable(header: TRow, rows: readonly TRow[], alignments: TAlignment[], page: IPage): string[] {
  const { theme, width } = page;
  const needs = header.map((title, column) =>
    rows.reduce((need, row) => Math.max(need, stringWidth(row[column] ?? '')), stringWidth(title)),
  );
  const widths = shareOut(needs, width - GAP.length * (header.length - 1));

  const isCramped = widths.some((given, column) => given < Math.min(NARROWEST_COLUMN, needs[column] ?? 0));
  if (isCramped) return asRecords(header, rows, page);

  function renderRow(row: TRow): string[] {
    const cells = widths.map((given, column) => wrap(row[column] ?? '', given));
    const height = Math.max(...cells.map((cell) => cell.length));

    return Array.from({ length: height }, (_, line) =>
      widths.map((given, column) => pad(cells[column]?.[line] ?? '', given, alignments[column])).join(GAP),
    );
  }

  const rule = theme.muted(widths.map((given) => '─'.repeat(given)).join(GAP));
  return [...renderRow(header.map((title) => theme.bold(title))), rule, ...rows.flatMap(renderRow)];
}
