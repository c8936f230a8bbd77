import type { ReactNode } from 'react';
import stringWidth from 'string-width';
import { clip, type IPage } from '../text/lines.js';
import { Lines } from './lines.js';

interface IChoicesProps {
  choices: readonly { label: string; detail?: string; isCurrent?: boolean }[];
  selected: number;
  height: number;
  page: IPage;
}

/** As much of a list as fits round the selected row. */
export function Choices({ choices, selected, height, page: { theme, width } }: IChoicesProps): ReactNode {
  const top = Math.max(0, Math.min(selected - Math.floor(height / 2), choices.length - height));
  const rows = choices.slice(top, top + height).map(({ label, detail = '', isCurrent }) => ({
    label: clip(label, width - 4) + (isCurrent ? ' ✓' : ''),
    detail: clip(detail, width),
  }));
  const column = Math.max(0, ...rows.map(({ label }) => stringWidth(label)));

  const lines = rows.map(({ label, detail }, row) => {
    const start = top + row === selected ? theme.accent(`❯ ${label}`) : `  ${label}`;
    return detail ? start + ' '.repeat(column - stringWidth(label) + 2) + theme.muted(detail) : start;
  });
  const position = choices.length > height ? [theme.muted(`  ${selected + 1} of ${choices.length}`)] : [];

  return <Lines lines={[...lines, ...position]} />;
}
