import stringWidth from 'string-width';
import { type IPage, printable } from '../text/lines.js';
import { charactersOf, type IDraft } from './draft.js';

/** The rows round the cursor, at most `height` of them. Only text that could be on those rows is measured. */
export function renderDraft(draft: IDraft, height: number, { theme, width }: IPage): string[] {
  const reach = width * height * 2;

  // Cutting at a multiple of the width keeps the rows from shifting as the cursor moves.
  const start = Math.max(0, Math.floor((draft.before.length - reach) / width) * width);
  const before = charactersOf(printable(draft.before.slice(start)));
  const after = charactersOf(`${printable(draft.after.slice(0, reach))}\n`);

  const rows: string[] = [];
  let row = '';
  let used = 0;
  let cursorRow = 0;

  function endRow(): void {
    rows.push(row);
    row = '';
    used = 0;
  }

  for (const [index, character] of [...before, ...after].entries()) {
    const isCursor = index === before.length;
    const shown = character === '\n' ? ' '.repeat(Number(isCursor)) : character;
    const size = stringWidth(shown);

    if (used + size > width) endRow();
    if (isCursor) cursorRow = rows.length;

    row += isCursor ? theme.inverse(shown) : shown;
    used += size;
    if (character === '\n') endRow();
  }

  const top = Math.max(0, cursorRow - height + 1);
  return rows.slice(top, top + height);
}
