import type { ReactNode } from 'react';
import { type IAction, Problem } from '../ui/action.js';

interface IProps {
  /** What kind of card it is. */
  label: string;
  title: ReactNode;
  /** The subagent that is asking, if one is. */
  from?: string;
  action: IAction;
  children: ReactNode;
}

/** Something that waits for a person. Its controls are off while an answer is on its way. */
export function Card({ label, title, from, action, children }: IProps): ReactNode {
  return (
    <fieldset className="card" aria-label={label} disabled={action.isPending}>
      <div>
        <p className="card-label">{from ? `${label} · from ${from}` : label}</p>
        <h2 className="plain">{title}</h2>
      </div>
      {children}
      <Problem error={action.error} />
    </fieldset>
  );
}
