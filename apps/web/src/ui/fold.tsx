import { type ReactNode, useState } from 'react';
import { Icon } from './icon.js';

/** A line that opens to show more. What is folded away is not rendered. */
export function Fold({ summary, children }: { summary: ReactNode; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);

  return (
    <details className="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="forward" />
        {summary}
      </summary>
      {isOpen && <div className="fold-body">{children}</div>}
    </details>
  );
}
