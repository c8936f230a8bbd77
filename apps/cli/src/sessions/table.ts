import { print } from '../terminal/output.js';

/** Prints rows under their headings, with every column aligned to the left. */
export function printTable(headings: string[], body: string[][]): void {
  const rows = [headings, ...body];
  const widths = headings.map((_, column) => rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0));

  for (const row of rows) {
    const cells = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    print(cells.join('  ').trimEnd());
  }
}
