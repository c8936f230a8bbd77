import type { ReactNode } from 'react';
import { type IDraft, textOfDraft } from '../editor/draft.js';
import { renderDraft } from '../editor/render-draft.js';
import { hang, type IPage, narrowed } from '../text/lines.js';
import { Lines } from './lines.js';

interface IFieldProps {
  marker: string;
  draft: IDraft;
  placeholder: string;
  height: number;
  page: IPage;
}

/** Text that is being written, with its cursor. */
export function Field({ marker, draft, placeholder, height, page }: IFieldProps): ReactNode {
  const { inverse, muted } = page.theme;
  const isEmpty = textOfDraft(draft) === '';
  const rows = isEmpty
    ? [inverse(placeholder.charAt(0)) + muted(placeholder.slice(1))]
    : renderDraft(draft, height, narrowed(page, 2));

  return <Lines lines={hang(`${marker} `, rows)} />;
}
