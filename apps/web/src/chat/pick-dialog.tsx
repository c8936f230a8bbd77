import type { TBuiltInIntent } from '@holdfast/interface/session';
import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog.js';
import { Guard } from '../ui/guard.js';

/** The choices that a command offers. */
export type TPick = Extract<TBuiltInIntent, { intent: 'pick' }>['data'];

interface IProps {
  pick: TPick;
  runCommand(line: string): void;
  onClose(): void;
}

/** Offers a command's choices, and runs the line of the one that is taken. */
export function PickDialog({ pick, runCommand, onClose }: IProps): ReactNode {
  function choose(line: string): void {
    onClose();
    runCommand(line);
  }

  return (
    <Dialog title={pick.title} onClose={onClose}>
      <Guard subject={JSON.stringify(pick)}>
        {pick.choices.map(({ line, label, isCurrent }) => (
          <button
            key={line}
            type="button"
            className="list-button"
            aria-current={isCurrent}
            onClick={() => choose(line)}
          >
            {label}
          </button>
        ))}
      </Guard>
    </Dialog>
  );
}
