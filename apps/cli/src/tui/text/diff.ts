import type { ITheme, TPaint } from '../theme.js';
import { hang, type IPage, printable, wrapCode } from './lines.js';

const FILE_HEADER = /^--- .*\n\+\+\+ .*\n/;
const HUNK_HEADER = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@/;

interface IDiffLine {
  /** Left out of what is not a line of the file. */
  sign?: string;
  text: string;
  /** In the old file for a line that is removed, and otherwise in the new. */
  number?: number;
}

function numberLines(diff: string): IDiffLine[] {
  let next: { old: number; new: number } | undefined;

  return diff.split('\n').flatMap((text, index): IDiffLine[] => {
    const hunk = HUNK_HEADER.exec(text);
    if (hunk) {
      next = { old: Number(hunk[1]), new: Number(hunk[2]) };
      return index === 0 ? [] : [{ text: '⋮' }];
    }
    if (!next || !/^[-+ ]/.test(text)) return [{ text }];

    const number = text.startsWith('-') ? next.old : next.new;
    if (!text.startsWith('+')) next.old += 1;
    if (!text.startsWith('-')) next.new += 1;
    return [{ sign: text.charAt(0), text: text.slice(1), number }];
  });
}

function paintOf({ sign }: IDiffLine, theme: ITheme): TPaint {
  if (sign === '+') return theme.good;
  if (sign === '-') return theme.bad;
  return sign === undefined ? theme.muted : String;
}

/** A unified diff, with line numbers. Its first file's name is left to the caller. */
export function renderDiff(diff: string, { theme, width }: IPage): string[] {
  const lines = numberLines(printable(diff).replace(FILE_HEADER, '').replace(/\n$/, ''));
  const digits = String(lines.reduce((highest, { number = 0 }) => Math.max(highest, number), 0)).length;

  return lines.flatMap((line) => {
    const gutter = theme.muted(`${String(line.number ?? '').padStart(digits)} `);
    const paint = paintOf(line, theme);
    const rows = wrapCode(line.text, Math.max(2, width - digits - 3));
    return hang(
      gutter,
      hang(`${line.sign ?? ' '} `, rows).map((row) => paint(row)),
    );
  });
}
