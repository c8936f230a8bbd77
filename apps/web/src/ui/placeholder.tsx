import type { ReactNode } from 'react';
import { Logo } from './icon.js';

interface IProps {
  title: string;
  hasLogo?: boolean;
  children?: ReactNode;
}

/** Fills a space that has nothing else to show, and says what to do next. */
export function Placeholder({ title, hasLogo, children }: IProps): ReactNode {
  return (
    <div className="placeholder">
      {hasLogo && <Logo />}
      <h2>{title}</h2>
      {children}
    </div>
  );
}
