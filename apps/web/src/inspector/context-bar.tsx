import type { IContextState } from '@holdfast/interface/session';
import type { ReactNode } from 'react';
import { formatCount } from '../ui/wording.js';

const PARTS = [
  { part: 'messages', label: 'Messages' },
  { part: 'tools', label: 'Tools' },
  { part: 'instructions', label: 'Instructions' },
  { part: 'summary', label: 'Summary' },
] as const;

/** What fills the model's window. */
export function ContextBar({ context }: { context: IContextState }): ReactNode {
  const { usedTokens, contextWindow, usedShare = 0 } = context;
  const limit = contextWindow
    ? `of ${formatCount(contextWindow)} tokens, ${Math.round(usedShare * 100)}% full`
    : 'tokens';

  return (
    <>
      <p>
        <strong className="figure">{formatCount(usedTokens)}</strong> <span className="muted">{limit}</span>
      </p>
      <div className="context-bar">
        {PARTS.map(({ part }, index) => (
          <span key={part} data-series={index + 1} style={{ flexGrow: context[part] }} />
        ))}
      </div>
      <ul className="legend">
        {PARTS.map(({ part, label }, index) => (
          <li key={part} data-series={index + 1} hidden={context[part] === 0}>
            {label} {formatCount(context[part])}
          </li>
        ))}
      </ul>
    </>
  );
}
