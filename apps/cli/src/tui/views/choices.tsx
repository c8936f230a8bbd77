import type { ReactNode } from 'react';
import stringWidth from 'string-width';
import { clip, type IPage, paragraph } from '../text/lines.js';
import { Lines } from './lines.js';

const NARROWEST_DETAIL = 12;

interface IChoicesProps {
  choices: readonly { label: string; detail?: string; isCurrent?: boolean }[];
  selected: number;
  height: number;
  isWrapped?: boolean;
  page: IPage;
}

/** As much of a list as fits round the selected row. */
export function Choices({ choices, selected, height, isWrapped, page }: IChoicesProps): ReactNode {
  const { accent, muted } = page.theme;
  const top = Math.max(0, Math.min(selected - Math.floor(height / 2), choices.length - height));
  const shown = choices.slice(top, top + height);

  const labels = shown.map(({ label, isCurrent }) => clip(label, page.width - 4) + (isCurrent ? ' ✓' : ''));
  const column = Math.max(0, ...labels.map((label) => stringWidth(label))) + 2;
  const detailWidth = page.width - column - 2;

  const lines = shown.flatMap(({ label: wholeLabel, detail }, row) => {
    const isSelected = top + row === selected;
    if (isSelected && isWrapped) return paragraph(accent('❯ '), wholeLabel, page, accent);

    const label = labels[row] ?? '';
    const start = isSelected ? accent(`❯ ${label}`) : `  ${label}`;
    if (!detail || detailWidth < NARROWEST_DETAIL) return start;
    return start + ' '.repeat(column - stringWidth(label)) + muted(clip(detail, detailWidth));
  });
  const position = choices.length > height ? [muted(`  ${selected + 1} of ${choices.length}`)] : [];

  return <Lines lines={[...lines, ...position]} />;
}
