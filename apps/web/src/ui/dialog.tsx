import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from './icon.js';

interface IProps {
  title: string;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** A modal that is open while it is mounted. The browser keeps the focus inside it, and closes it on Escape. */
export function Dialog({ title, className = '', onClose, children }: IProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
  }, []);

  return (
    <dialog ref={dialog} className={`dialog ${className}`} aria-label={title} closedby="any" onClose={onClose}>
      <div className="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}
