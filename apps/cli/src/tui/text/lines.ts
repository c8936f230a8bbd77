import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { inert } from '../../terminal/output.js';
import type { ITheme, TPaint } from '../theme.js';

/** What text is laid out for. */
export interface IPage {
  theme: ITheme;
  width: number;
  /** Whether reasoning and tool output are shown in full. */
  isUnfolded: boolean;
}

/** Text from anywhere, made fit to draw. All that is not Holdfast's own goes through here before it gets a style. */
export function printable(text: string): string {
  return inert(text).replaceAll('\t', '    ');
}

/** The same page, less a margin. */
export function narrowed(page: IPage, margin: number): IPage {
  return { ...page, width: Math.max(2, page.width - margin) };
}

/** Breaks styled prose between words. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    if (stringWidth(line) <= width) return line;

    const margin = /^ */.exec(line)?.[0].slice(0, width / 2) ?? '';
    return hang(margin, wrapAnsi(line, width - margin.length, { hard: true }).split('\n'));
  });
}

/** Breaks styled code at the edge, and keeps every space. */
export function wrapCode(text: string, width: number): string[] {
  const options = { hard: true, wordWrap: false, trim: false };
  return text
    .split('\n')
    .flatMap((line) => (stringWidth(line) <= width ? line : wrapAnsi(line, width, options).split('\n')));
}

/** The start of any text, on one line. */
export function clip(text: string, width: number): string {
  const line = printable(text.slice(0, width * 4).replace(/\r?\n/g, ' '));
  return stringWidth(line) <= width ? line : `${wrapCode(line, Math.max(2, width - 1))[0]}…`;
}

/** Puts a marker before the first line, and lines the others up under it. */
export function hang(marker: string, lines: readonly string[]): string[] {
  const margin = ' '.repeat(stringWidth(marker));
  return lines.map((line, index) => (index === 0 ? marker : margin) + line);
}

/** Any text as wrapped prose after a marker. */
export function paragraph(marker: string, text: string, { width }: IPage, paint: TPaint = String): string[] {
  const lines = wrap(printable(text.trimEnd()), Math.max(2, width - stringWidth(marker)));
  return hang(
    marker,
    lines.map((line) => paint(line)),
  );
}

/** Puts a bar down the left, so that quoted text cannot pass for Holdfast's own. */
export function barred(lines: readonly string[], { theme }: IPage): string[] {
  return lines.map((line) => `${theme.muted('│')} ${line}`);
}
